//! A survey over many seeds.

use std::io::{self, Write};

use serde_json::json;
use setdress_core::survey::{Survey, Tally};

use super::write_list;

/// For each seed: how many objects there are, and the odds that there is none.
fn averages(survey: &Survey, tally: &Tally) -> (f64, f64) {
    let seeds = f64::from(survey.seeds.max(1));
    (tally.objects as f64 / seeds, f64::from(survey.seeds - tally.seeds) / seeds)
}

/// Writes a survey as JSON.
pub fn write_survey(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    let row = |mut row: serde_json::Value, tally, absent: &str| {
        let (mean, none) = averages(survey, tally);
        (row["mean"], row[absent]) = (mean.into(), none.into());
        row
    };
    write!(out, r#"{{"format":1,"seeds":{}"#, survey.seeds)?;
    let entries = survey.entries.iter();
    let entries = entries.map(|((rule, entry), tally)| row(json!({"rule": rule, "entry": entry}), tally, "absent"));
    write_list(out, "entries", entries)?;
    write_list(out, "pieces", survey.pieces.iter().map(|(name, tally)| row(json!({"piece": name}), tally, "absent")))?;
    write_list(out, "hosts", survey.hosts.iter().map(|(id, tally)| row(json!({"id": id}), tally, "bare")))?;
    writeln!(out, "}}")
}

/// Writes a survey as three tables.
pub fn write_survey_text(survey: &Survey, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Over {} seeds: the mean number of objects, and the share of seeds with none.", survey.seeds)?;
    let entries = survey.entries.iter().map(|((rule, entry), tally)| (format!("{rule}:{entry}"), tally));
    let tables: [(_, _, Vec<_>); 3] = [
        ("absent", "rule:entry", entries.collect()),
        ("absent", "piece", survey.pieces.iter().map(|(name, tally)| (name.to_string(), tally)).collect()),
        ("bare", "host", survey.hosts.iter().map(|(id, tally)| (id.clone(), tally)).collect()),
    ];
    for (absent, subject, rows) in tables {
        writeln!(out, "\n     mean {absent:>7}  {subject}")?;
        for (name, tally) in rows {
            let (mean, none) = averages(survey, tally);
            writeln!(out, "{mean:9.2} {:6.1}%  {name}", none * 100.0)?;
        }
    }
    Ok(())
}
