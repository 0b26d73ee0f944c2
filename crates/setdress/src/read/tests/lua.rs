use setdress_core::Severity::{Error, Warning};

use super::*;
use crate::read::lua::{Data, evaluate};

fn value(text: &str) -> Result<Data, Problem> {
    evaluate(&"test".into(), text, &Problems::default()).map(|value| value.data)
}

/// The right-hand sides are what Lua 5.4 prints.
#[test]
fn values_are_those_of_lua() {
    for (expression, printed) in [
        ("1 + 2 * 3 ^ 2", "19.0"),
        ("-2 ^ 2", "-4.0"),
        ("2 ^ 3 ^ 2", "512.0"),
        ("2 ^ -1", "0.5"),
        ("10 - 4 - 3", "3"),
        ("-7 // 2 .. ' ' .. -7 % 3 .. ' ' .. 7.5 % -2", "-4 2 -0.5"),
        ("1 .. 2 + 3", "15"),
        ("6 / 2", "3.0"),
        ("0.1 + 0.2", "0.3"),
        ("1e14 .. ' ' .. 1e13 .. ' ' .. 1e-5 .. ' ' .. 1 / 3", "1e+14 10000000000000.0 1e-05 0.33333333333333"),
        ("0xff + 0x.8p1", "256.0"),
        ("9223372036854775807 + 1", "-9223372036854775808"),
        ("9223372036854775808", "9.2233720368548e+18"),
        (r#""\65\x42\u{e9}\t\"\\\z   !""#, "ABé\t\"\\!"),
        ("'a\\\nb'", "a\nb"),
        ("[==[\n]]\\n]==]", "]]\\n"),
        ("({ 5, 6, x = { y = 7 } }).x['y']", "7"),
        ("({ [2] = 'b', 'a' })[2.0] --[[ note ]] -- more\n", "b"),
    ] {
        let Data::Text(text) = value(&format!("return ({expression}) .. ''")).unwrap() else { panic!() };
        assert_eq!(text, printed, "{expression}");
    }
    let swapped = value("local a <const>, b = 1, 2; local a, b = b, a return a * 10 + b;");
    assert!(matches!(swapped, Ok(Data::Integer(21))));
}

#[test]
fn what_is_not_data_is_refused_at_its_position() {
    let cases = [
        ("return { N = §math.max(1, 2) }", "a call is not allowed"),
        ("local x = §require 'other'", "a call is not allowed"),
        ("§os.execute('x')", "begins a call or an assignment"),
        ("local t = {}\n§t.x = 1", "begins a call or an assignment"),
        ("\n§for i = 1, 3 do end", "a loop is not allowed"),
        ("local §function f() end", "a function is not allowed"),
        ("local mug = 1 return { §mgu }", "`mgu` is not defined"),
        ("return { OFF = §True }", "did you mean `true`"),
        ("local t = { size = 1 } return §t.sise", "did you mean `size`"),
        ("return { 1 §or 2 }", "`or` is not allowed"),
        ("return { A = 'é' §B = 2 }", "expected `,` or `}`"),
        ("return {\n  A = §{ 1,\n", "never closed"),
        ("return { §“desk” }", "straight quotes"),
        ("return { 'é`', --[[`]] §`desk` }", "straight quotes"),
        ("§```lua", "straight quotes"),
        ("return { §'Product\\Mug' }", "write `/` in a path"),
        ("return { §'open }", "unclosed string"),
        ("return 1 §// 0", "divides by zero"),
        ("return {} §.. 'x'", "joins text and numbers"),
        ("§{ RULES = {} }", "expected `local` or `return`"),
        ("§", "but the file ends"),
    ];
    check(Error, &cases, |text| problems_of("Rooms/a.ulroom", text));
}

#[test]
fn the_last_of_a_repeated_key_stays_with_a_warning() {
    let cases = [("return { NAME = 'a',\n§NAME = 'b' }", "line 1"), ("return { name = 'a', §NAME = 'b' }", "twice")];
    check(Warning, &cases, |text| {
        let mods = read_one("Rooms/a.ulroom", text).unwrap();
        assert_eq!(mods.content[0].grammars[0].name, "b");
        mods.warnings
    });
}

#[test]
fn nesting_and_expansion_are_bounded() {
    for (start, step, words) in [
        ("return ", "{", "nests more than"),
        ("return ", "(", "nests more than"),
        ("return ", "- ", "nests more than"),
        ("return 2", "^2", "nests more than"),
        ("return 'a'", "..'a'", "nests more than"),
        ("local a = {}", " local a = { a }", "nests more than"),
        ("local a = {}", " local a = { a, a }", "1000000 Lua values"),
        ("local a = 'a'", " local a = a .. a", "1000000 Lua values"),
    ] {
        let message = value(&(start.to_owned() + &step.repeat(50_000))).unwrap_err().message;
        assert!(message.contains(words), "{step}: {message}");
    }
    assert!(matches!(value(&format!("return 0{}", "+1".repeat(50_000))), Ok(Data::Integer(50_000))));
}

#[test]
fn small_files_cannot_add_up_past_the_limit() {
    let text = format!("local a = {{}} {} return {{ MINE = a }}", "local a = { a, a } ".repeat(17));
    assert!(read_one("Rooms/a.ulroom", &text).is_ok());
    let errors = Mods::read(&[in_memory(&[("Rooms/a.ulroom", &text), ("Rooms/b.ulroom", &text)])]).unwrap_err();
    assert!(errors[0].message.contains("the content of all mods"));
}
