//! The lines of a scenario: `KEY: VALUE`, where the value may go on in indented rows.

use gridgame_core::Invalid;

/// A key with its value.
#[derive(Clone, Debug)]
pub struct Entry {
    pub line: u32,
    pub key: String,
    /// The value's rows, each with its line, less the indentation that they share.
    pub rows: Vec<(u32, String)>,
}

impl Entry {
    pub fn value(&self) -> String {
        self.rows.iter().map(|row| row.1.as_str()).collect::<Vec<_>>().join("\n")
    }

    fn finish(&mut self) -> Result<(), Invalid> {
        let indent = |row: &str| row.chars().take_while(|letter| letter.is_whitespace()).count();
        let below = |row: &&mut (u32, String)| row.0 > self.line;
        let shared = self.rows.iter_mut().filter(below).map(|row| indent(&row.1)).min();
        for (_, row) in self.rows.iter_mut().filter(below) {
            *row = row.chars().skip(shared.unwrap_or(0)).collect();
        }
        if self.rows.is_empty() {
            let reason = format!("{:.40} has no value; rows below it must be indented", self.key);
            return Err(Invalid::new(reason).at_line(self.line));
        }
        Ok(())
    }
}

pub fn entries(text: &str) -> Result<Vec<Entry>, Invalid> {
    let mut entries: Vec<Entry> = Vec::new();
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim_end);
    for (line, text) in (1..).zip(lines).filter(|(_, text)| !text.is_empty()) {
        match (entries.last_mut(), text.split_once(':')) {
            (Some(entry), _) if text.starts_with(char::is_whitespace) => {
                entry.rows.push((line, text.into()));
            }
            _ if text.trim_start().starts_with('#') => {}
            (_, Some((key, value))) => {
                let rows = (!value.is_empty()).then(|| (line, value.trim().into()));
                entries.push(Entry { line, key: key.trim().into(), rows: Vec::from_iter(rows) });
            }
            (_, None) => {
                let forms = "KEY: VALUE, an indented row or a comment that starts with #";
                return Err(Invalid::expected(forms, text).at_line(line));
            }
        }
    }
    entries.iter_mut().try_for_each(Entry::finish)?;
    Ok(entries)
}
