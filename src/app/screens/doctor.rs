//! What this terminal supports, and what its keys send.

use super::Component;
use crate::app::Context;
use crate::app::input::Key;

const KEYS_SHOWN: usize = 6;

#[derive(Default)]
pub struct Doctor {
    /// The latest first.
    pub keys: Vec<Key>,
    leaves_a_report: bool,
}

impl Doctor {
    /// One that leaves its findings in the shell, to paste into a bug report.
    pub fn leaving_a_report() -> Self {
        Self {
            leaves_a_report: true,
            ..Self::default()
        }
    }

    pub fn report(findings: &[(&str, String)]) -> String {
        findings
            .iter()
            .map(|(label, text)| format!("{label:<9} {text}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn findings(&self, context: &Context) -> Vec<(&'static str, String)> {
        let releases = match (context.has_releases, self.keys.len()) {
            (true, _) => "reported: DAS, ARR and soft-drop speed apply",
            (false, 0..=1) => "not known yet: press a few keys",
            (false, _) => "not reported: the terminal's own key repeat is used",
        };
        let size = format!("{} x {}", context.size.width, context.size.height);
        [("size", size), ("releases", releases.to_owned())]
            .into_iter()
            .chain(context.diagnostics.iter().cloned())
            .collect()
    }
}

impl Component for Doctor {
    fn on_raw_key(&mut self, key: Key) {
        self.keys.insert(0, key);
        self.keys.truncate(KEYS_SHOWN);
    }

    fn close(&mut self, context: &mut Context) {
        if self.leaves_a_report {
            context
                .exit_lines
                .push(Self::report(&self.findings(context)));
        }
    }
}
