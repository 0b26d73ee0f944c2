//! Counts that may not pass a limit. `docs/limits.md` lists them.

use setdress_core::Problem;

/// Each amount is spent before the work that it stands for.
pub struct Allowance {
    owner: &'static str,
    spent: u64,
    limit: u64,
    unit: &'static str,
}

impl Allowance {
    /// A refusal says that `owner` passes the limit of so many `unit`.
    pub fn new(owner: &'static str, limit: u64, unit: &'static str) -> Self {
        Self { owner, spent: 0, limit, unit }
    }

    #[cfg(feature = "models")]
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), Problem> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit {
            return Err(Problem::error(format!("{} passes the limit of {} {}", self.owner, self.limit, self.unit)));
        }
        Ok(())
    }
}

/// Refuses a file of more than `limit` bytes. The message follows words that name the file.
pub fn admit_bytes(bytes: u64, limit: u64) -> Result<(), Problem> {
    if bytes > limit { Err(Problem::error(format!("it has {bytes} bytes, and the limit is {limit}"))) } else { Ok(()) }
}

/// Refuses JSON with more than so many `bytes` or `objects`, or with ten times as many values as objects.
///
/// They take far more room read than written, so they are counted first, by their punctuation.
pub fn admit_json(file: &str, text: &str, bytes: u64, objects: u64) -> Result<(), Problem> {
    let admit = |marks: &[u8], limit: u64, unit| {
        // Each takes a byte at least.
        if text.len() as u64 <= limit {
            return Ok(());
        }
        // Sums that fit in a byte are worked out sixteen at a time.
        let among = |bytes: &[u8], mark| bytes.iter().map(|&byte| u8::from(byte == mark)).sum::<u8>();
        let count = |&mark| text.as_bytes().chunks(192).map(|bytes| u64::from(among(bytes, mark))).sum::<u64>();
        Allowance::new("the file", limit, unit).spend(marks.iter().map(count).sum())
    };
    admit_bytes(text.len() as u64, bytes)
        .and_then(|()| admit(b"{", objects, "JSON objects"))
        .and_then(|()| admit(b",[", objects * 10, "JSON values"))
        .map_err(|problem| problem.in_file(file))
}
