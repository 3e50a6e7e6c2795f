//! Reading a stored file, which may be absent, damaged, newer, or mistyped in a line.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAX_TOML_KIBIBYTES: u64 = 256;
const MAX_JSON_KIBIBYTES: u64 = 8192;
const MAX_UNKNOWN_KEYS: usize = 100;
/// A file with more bad lines than this is not one that a person has edited.
const MAX_BAD_LINES: usize = 20;
/// Nor is one with more that have no-break spaces.
const MAX_MENDED_LINES: usize = 200;

/// A line or a key that was left out.
pub struct Skipped {
    /// As it was typed.
    pub key: String,
    /// Why, for the player.
    pub message: String,
}

impl Skipped {
    fn line(number: usize, text: &str, cause: &str) -> Self {
        let advice = match text.contains('"') && text.contains('\\') {
            true => {
                ". In double quotes a backslash starts an escape, so put a path in single quotes"
            }
            false => "",
        };
        let key = text.split('=').next().unwrap_or_default().trim().into();
        Self {
            key,
            message: format!(
                "line {} ({:.60}) is left out: {cause}{advice}",
                number + 1,
                text.trim()
            ),
        }
    }
}

pub(super) enum Reading<T> {
    Absent,
    Found(T, Vec<Skipped>),
    Damaged(anyhow::Error),
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

fn header(text: &str, is_toml: bool) -> Result<Header> {
    let line = text.lines().find(|line| line.trim_start().starts_with("version"));
    Ok(if is_toml {
        toml::from_str(line.unwrap_or_default())?
    } else {
        serde_json::from_str(text)?
    })
}

/// That of the format that a file of this name is written in.
fn version_of(path: &Path) -> u32 {
    if ["championship.json", "records.json", "settings.toml"]
        .iter()
        .any(|name| path.ends_with(name))
    {
        2
    } else {
        1
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<Reading<T>> {
    let (limit, mut bytes) =
        (if is_toml(path) { MAX_TOML_KIBIBYTES } else { MAX_JSON_KIBIBYTES }, Vec::new());
    let length = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Reading::Absent),
        file => file?.take((limit << 10) + 1).read_to_end(&mut bytes)?,
    };
    ensure!(length as u64 <= limit << 10, "it is past the limit of {limit} KiB");
    parse(&bytes, is_toml(path), version_of(path))
}

/// Fails for a file of a newer version.
pub(super) fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    is_toml: bool,
    newest: u32,
) -> Result<Reading<T>> {
    fn content<T: DeserializeOwned>(text: &str, is_toml: bool) -> Result<(T, Vec<Skipped>)> {
        if is_toml { good_lines(text) } else { Ok((serde_json::from_str(text)?, Vec::new())) }
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let found = match header(&text, is_toml) {
        Ok(Header { version }) if version > newest => {
            bail!("it is of format version {version}, from a newer Podium")
        }
        // Settings that were typed may lack their version.
        Err(_)
            if is_toml
                && text.lines().any(|line| {
                    line.parse::<toml::Table>().is_ok_and(|table| !table.is_empty())
                }) =>
        {
            content(&text, is_toml)
        }
        header => header.and_then(|_| content(&text, is_toml)),
    };
    Ok(found.map_or_else(Reading::Damaged, |(content, skipped)| Reading::Found(content, skipped)))
}

/// Leaves out each line that does not read, so that one slip costs one setting. The library can go
/// on after a slip of syntax, but not after a value of the wrong type.
fn good_lines<T: DeserializeOwned>(text: &str) -> Result<(T, Vec<Skipped>)> {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let (mut skipped, mut mended) = (Vec::new(), 0);
    // `"C:\temp\new"` reads, as a tab and a line break.
    for (number, line) in lines.iter_mut().enumerate().filter(|(_, line)| line.contains(":\\")) {
        let has_control =
            |value: &toml::Value| value.as_str().is_some_and(|own| own.contains(char::is_control));
        if line.parse::<toml::Table>().is_ok_and(|table| table.values().any(has_control)) {
            skipped.push(Skipped::line(
                number,
                &std::mem::take(line),
                "it holds a control character",
            ));
        }
    }
    loop {
        let (rest, mut unknown) = (lines.join("\n"), Vec::new());
        let content = toml::Deserializer::parse(&rest).and_then(|table| {
            serde_ignored::deserialize(table, |key| unknown.push(key.to_string()))
        });
        let error = match content {
            Ok(content) => {
                ensure!(
                    unknown.len() <= MAX_UNKNOWN_KEYS,
                    "it is past the limit of {MAX_UNKNOWN_KEYS} unknown settings"
                );
                let unknown = unknown.into_iter().filter(|key| key != "version");
                skipped.extend(unknown.map(|key| Skipped {
                    message: format!("the key {key:.60}{} is unknown", line_of(&key, &lines)),
                    key,
                }));
                return Ok((content, skipped));
            }
            Err(error) => error,
        };
        let at = error
            .span()
            .filter(|span| span.start > 0 || span.end > 0)
            .and_then(|span| rest.get(..span.start));
        let line = at.map(|before| before.matches('\n').count());
        let Some(line) =
            line.filter(|&line| !lines[line].is_empty() && skipped.len() < MAX_BAD_LINES)
        else {
            return Err(anyhow!(error.message().to_owned()));
        };
        // Only now, because a folder's name may hold such a space on purpose.
        let respaced =
            lines[line].replace(|letter: char| letter.is_whitespace() && !letter.is_ascii(), " ");
        if respaced != lines[line] && mended < MAX_MENDED_LINES {
            lines[line] = respaced;
            mended += 1;
            continue;
        }
        let text = std::mem::take(&mut lines[line]);
        skipped.push(Skipped::line(line, &text, error.message().trim()));
    }
}

/// Words for where a key is first set, if that can be told.
fn line_of(key: &str, lines: &[String]) -> String {
    let name = key.rsplit('.').next().unwrap_or(key);
    let sets_it = |line: &String| line.split_once('=').is_some_and(|(own, _)| own.trim() == name);
    lines.iter().position(sets_it).map_or(String::new(), |line| format!(", in line {},", line + 1))
}

/// The text of a stored file.
pub(super) fn text_of(path: &Path, content: &impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u32,
        #[serde(flatten)]
        content: T,
    }
    let versioned = Versioned { version: version_of(path), content };
    Ok(if is_toml(path) {
        toml::to_string(&versioned)?
    } else {
        serde_json::to_string(&versioned)?
    })
}
