//! Generated files, read here and run by Lua 5.4.

use std::{fmt::Write, process::Command};

use setdress_core::place::Rng;

use crate::read::{
    Problems,
    lua::{Data, evaluate},
};

/// Runs each file that it is given, and prints what it returns as [`spelled`] does.
const RUNNER: &str = r#"
local function spelled(value)
    if type(value) == "table" then
        local list, fields = {}, {}
        for index, element in ipairs(value) do list[index] = spelled(element) end
        for key, field in pairs(value) do
            if type(key) == "string" then fields[#fields + 1] = key .. "=" .. spelled(field) end
        end
        table.sort(fields)
        return "{" .. table.concat(list, ",") .. ";" .. table.concat(fields, ",") .. "}"
    elseif type(value) == "string" then
        return "'" .. value:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
    elseif math.type(value) == "float" then
        return value ~= value and "nan" or "f" .. string.unpack("i8", string.pack("d", value))
    end
    return tostring(value)
end
for text in io.open(arg[1], "rb"):read("a"):gmatch("[^\1]+") do
    local ran, value = pcall(load(text) or error)
    print(ran and spelled(value) or "refused")
end
"#;

/// Floats are given bit for bit.
fn spelled(data: &Data) -> String {
    match data {
        Data::Table(table) => {
            let list: Vec<_> = table.list.iter().map(|value| spelled(&value.data)).collect();
            let named = table.fields.iter().filter(|field| !field.key.starts_with('['));
            let fields: Vec<_> = named.map(|field| format!("{}={}", field.key, spelled(&field.value.data))).collect();
            format!("{{{};{}}}", list.join(","), fields.join(","))
        }
        Data::Text(text) => text.bytes().fold("'".into(), |hex, byte| hex + &format!("{byte:02x}")),
        Data::Float(number) if number.is_nan() => "nan".into(),
        Data::Float(number) => format!("f{}", number.to_bits() as i64),
        other => other.to_string(),
    }
}

/// Each rule is a letter and its choices, in which `<x>` stands for the rule `x`. The first choice never recurs.
#[rustfmt::skip]
const GRAMMAR: &[(char, &[&str])] = &[
    ('F', &["<L> return <T>", "<L> return<_><T>;", "<L> local n, s <const> = <n> * 2, <s> <_> return <T> -- end"]),
    ('L', &["local n = <d> local s = 'é'; local t, u = { 7, 0.5, a = { b = -3 } }<_>"]),
    ('T', &["{}", "{<E>}", "{ <E><;> <E><;> }", "{<_><E><;><E><;><E><;><E>}"]),
    ('E', &["<v>", "<v>", "<k> = <v>", "['<k>'] = <v>", "[ [[<k>]] ] = <v>", "<k> = nil", "[1] = <v>", "[2.0] = <v>"]),
    ('k', &["a", "b", "A", "c"]),
    (';', &[",", ";"]),
    ('v', &["<n>", "<n>", "<n>", "<s>", "<s>", "<T>", "true", "false", "t.a"]),
    ('n', &[
        "<N>", "<N>", "<n> <o> <n>", "<n><_><o> <n> <o> <n>", "(<n>)", "- <n>", "n", "t[1]", "t[4 / 2]", "t.a['b']",
        "(<p>)",
    ]),
    // Other powers may differ in their last bit from one C library to the next.
    ('p', &["<d> ^ <d>", "- 2 ^ <d>", "2 ^ - <d>", "2 ^ 2 ^ <d>", "3 * 0.5 ^ <d>"]),
    ('o', &["+", "-", "*", "/", "//", "%"]),
    ('N', &[
        "<d>", "<d>", "<d><d><d>", "<d>.<D>", ".<D>", "<d>.", "<D>e<S><d>", "<d>.<D>E<S><d><d>", "<d>e<S>3<d><d>",
        "0x<H>", "0X<H>.<H>", "0x.<H>p<S><d>", "0x<H>P<S>10<d><d>", "0x<H>.", "922337203685477580<d>",
        "0x<H><H><H><H><H><H>", "<D><D><D><D><D>", "0x<H><H><H><H><H>.<H>", "99999999999999.<d>", "0.0000<D>",
    ]),
    ('S', &["", "+", "-"]),
    ('D', &["<d>", "<d><D>", "<d><d><D>"]),
    ('d', &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]),
    ('H', &["<h>", "<h><H>", "<h><h><H>"]),
    ('h', &["<d>", "<d>", "a", "B", "e", "F"]),
    ('s', &[
        "'<Q>'", "\"<Q>\"", "[[<B>]]", "[=[<B>]]<B>]=]", "[==[\n<B>]=]]==]", "<s> .. <s>", "<s> .. <n>", "<n> .. <n>",
        "s",
    ]),
    ('Q', &["<q>", "<q><Q>", "<q><q><Q>"]),
    ('q', &[
        "a", " ", "ß机🙂", "--", "]]", "\\a", "\\b", "\\f", "\\n", "\\r", "\\t", "\\v", "\\\\", "\\\"", "\\'", "\\\n",
        "\\z \n\t ", "\\z", "\\0<d><d>", "\\<d>_", "\\x7<h>", "\\xc3\\169", "\\u{<h><h><h>}", "\\u{001F64<d>}", "7",
        "",
    ]),
    ('B', &["", "\n<B>", "\\n<B>", "'\"<B>", "é<B>", "--[<B>", "] <B>"]),
    ('_', &[" ", "\n", "\t", " -- a ' [[\n", " --[[ a\n ]] ", " --[=[ ]] ]=] ", " --[ a\n", " --[= a\n", " --\n"]),
];

/// What Lua does not take either.
#[rustfmt::skip]
const MISTAKES: &[&str] = &[
    "1..2", "1 ..2 3", "3x", "0x", "1e", "1e+", "0x1p", "0x.p1", "1_000", "0b1", "1LL", "1.2.3", "'\\q'", "'\\256'",
    "'\\x1'", "'\\xg0'", "'\\u{}'", "'\\u{41'", "'\\u41'", "'a\nb'", "[[a]", "[=[a]]", "1 // 0", "1 % 0", "{,}",
    "{1,,}", "{[nil] = 1}", "{[0/0] = 1}", "{end = 1}", "{a = }", "true .. 'a'", "-{}", "(1).a", "1, ", "1 --[[",
    "'a' 'b'", "1;;", "`a`",
];

fn expand(text: &str, depth: u32, rng: &mut Rng, out: &mut String) {
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let rule = GRAMMAR.iter().find(|(name, _)| rest.get(..3) == Some(&format!("<{name}>")));
        let Some((_, choices)) = rule else {
            out.write_char(letter).unwrap();
            rest = &rest[letter.len_utf8()..];
            continue;
        };
        let is_deep = depth > 6 && choices[0].contains('<');
        let choice = if is_deep || depth > 12 { 0 } else { (rng.unit() * choices.len() as f32) as usize };
        expand(choices[choice], depth + 1, rng, out);
        rest = &rest[3..];
    }
}

#[test]
#[ignore = "needs lua5.4"]
fn generated_files_read_as_lua_runs_them() {
    let mut rng = Rng::new(1);
    let mut files: Vec<_> = MISTAKES.iter().map(|mistake| format!("return {mistake}")).collect();
    files.resize_with(20_000, || {
        let mut text = String::new();
        expand("<F>", 0, &mut rng, &mut text);
        text
    });
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("runner"), RUNNER).unwrap();
    std::fs::write(dir.path().join("files"), files.join("\u{1}")).unwrap();
    let output = Command::new("lua5.4").args(["runner", "files"]).current_dir(&dir).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed.lines().count(), files.len(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(printed.matches("refused").count() < files.len() / 4);

    let differs = |(text, theirs): (&String, &str)| {
        let read = evaluate(&"test".into(), text, &Problems::default());
        let ours = read.as_ref().map_or("refused".into(), |value| spelled(&value.data));
        // Whether `..` writes `nan` or `-nan` depends on the processor.
        let unsigned = |spelled: &str| spelled.replace("2d6e616e", "6e616e");
        (unsigned(&ours) != unsigned(theirs))
            .then(|| format!("{text}\n  Lua: {theirs}\n  here: {ours} {:?}", read.err()))
    };
    let mut differences: Vec<_> = files.iter().zip(printed.lines()).filter_map(differs).collect();
    differences.sort_by_key(String::len);
    assert!(
        differences.is_empty(),
        "{} differ:\n{}",
        differences.len(),
        differences[..differences.len().min(20)].join("\n")
    );
}
