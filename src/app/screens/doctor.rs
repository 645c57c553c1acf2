//! What this terminal supports, and what its keys send.

use crate::app::input::{Key, Pressed};
use crate::app::{Component, Context, KeyTable, Keys};

const KEYS_SHOWN: usize = 6;

/// The diagnostics screen.
#[derive(Default)]
pub struct Doctor {
    /// The last few keys that the terminal sent, starting with the latest.
    pub keys: Vec<Key>,
    prints_report: bool,
}

impl Doctor {
    /// A screen that prints its findings on exit, to paste into a bug report.
    pub fn leaving_a_report() -> Self {
        Self {
            prints_report: true,
            ..Self::default()
        }
    }

    /// The findings as plain text.
    pub fn report(findings: &[(&str, String)]) -> String {
        let lines: Vec<_> = findings
            .iter()
            .map(|(label, text)| format!("{label:<9} {text}"))
            .collect();
        lines.join("\n")
    }

    /// All that it knows, as label and text.
    pub fn findings(&self, context: &Context) -> Vec<(&'static str, String)> {
        let releases = match (context.has_releases, self.keys.len()) {
            (true, _) => "reported, so your settings decide how fast a held key repeats",
            (false, 0..=1) => "not known yet. Press a few keys to find out",
            (false, _) => "not reported, so held keys repeat at your terminal's own speed",
        };
        let size = format!("{} x {}", context.size.width, context.size.height);
        let mut findings = vec![("size", size), ("releases", releases.to_owned())];
        findings.extend_from_slice(&context.diagnostics);
        findings
    }
}

impl Component for Doctor {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::new("Doctor");
        keys.describe(Keys::Described("any key"), "see what your terminal sends");
        keys
    }

    fn on_raw_key(&mut self, pressed: Pressed, _: &mut Context) {
        self.keys.insert(0, pressed.key);
        self.keys.truncate(KEYS_SHOWN);
    }

    fn close(&mut self, context: &mut Context) {
        if self.prints_report {
            context
                .exit_lines
                .push(Self::report(&self.findings(context)));
        }
    }
}
