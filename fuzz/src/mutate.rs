//! Changes that keep a text well formed, so that most runs get past the parser.

use std::ops::Range;

const NUMBERS: &str = "0 -0 1 -1 2 3 0.5 0.01 0.001 1e-6 1e-30 1e-45 0.9 10 50 80 90 255 256 400 999 1000 1001 65536 \
    99999 1e6 -1e6 9999999 1e10 1e19 3e38 -3e38 1e39 1e308 2147483647 4294967295 4294967296 9223372036854775807";

/// Changes the first `size` bytes of `data`, and gives their new number. One time in three, libFuzzer does.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut text = data[..size].to_vec();
    match change(&mut text, &mut Dice(seed.into())) {
        Some(()) if text.len() <= most => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

fn change(text: &mut Vec<u8>, dice: &mut Dice) -> Option<()> {
    let words = runs(text, |byte| byte.is_ascii_alphanumeric() || b"_-./#@~".contains(&byte));
    let (numbers, names): (Vec<_>, Vec<_>) = words.into_iter().partition(|word| text[word.end - 1].is_ascii_digit());
    let (target, new) = match dice.roll(9) {
        0 | 1 => (dice.pick(&numbers)?, dice.pick(&NUMBERS.split(' ').collect::<Vec<_>>())?.into()),
        2 => (dice.pick(&numbers)?, text[dice.pick(&numbers)?].to_vec()),
        3 => (dice.pick(&names)?, text[dice.pick(&names)?].to_vec()),
        4 => (dice.pick(&elements(text))?, Vec::new()),
        5 => {
            let elements = elements(text);
            let at = dice.pick(&elements)?.start;
            (at..at, text[dice.pick(&elements)?].to_vec())
        }
        _ => return None,
    };
    text.splice(target, new);
    Some(())
}

fn runs(text: &[u8], within: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let (mut runs, mut start) = (Vec::new(), 0);
    for run in text.chunk_by(|&a, &b| within(a) == within(b)) {
        runs.extend(within(run[0]).then_some(start..start + run.len()));
        start += run.len();
    }
    runs
}

/// The elements of lists and tables, each with its comma, and the lines outside them.
fn elements(text: &[u8]) -> Vec<Range<usize>> {
    let (mut elements, mut starts) = (Vec::new(), vec![0]);
    for (at, byte) in text.iter().enumerate() {
        let last = starts.len() - 1;
        match byte {
            b'{' | b'[' => starts.push(at + 1),
            b'}' | b']' if last > 0 => starts.truncate(last),
            b',' => elements.push(std::mem::replace(&mut starts[last], at + 1)..at + 1),
            b'\n' if last == 0 => elements.push(std::mem::replace(&mut starts[0], at + 1)..at + 1),
            _ => {}
        }
    }
    elements
}

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % sides
    }

    fn pick<T: Clone>(&mut self, from: &[T]) -> Option<T> {
        from.get(self.roll(from.len().max(1))).cloned()
    }
}
