//! Options that several commands take.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::game::{First, Rules, Size};

const MAX_THREADS: usize = 1024;

pub(super) fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse().ok().filter(|threads: &NonZeroUsize| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("use a number from 1 to {MAX_THREADS}"))
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub(super) struct RulesArgs {
    /// The board: N for N by N, or ROWSxCOLS [default: 3]
    #[arg(long, value_name = "N|ROWSxCOLS")]
    pub size: Option<Size>,

    /// How many in a row win [default: the shorter side]
    #[arg(short, value_name = "K")]
    pub k: Option<usize>,
}

impl RulesArgs {
    pub(super) fn rules(self) -> Result<Rules> {
        self.rules_or(Rules::default())
    }

    /// The rules asked for, where `default` stands in for what was not.
    pub(super) fn rules_or(self, default: Rules) -> Result<Rules> {
        let (size, k) = match self.size {
            Some(size) => (size, self.k),
            None => (Size::of(default), self.k.or(Some(default.k()))),
        };
        size.rules(k).with_context(|| format!("-k on {size}"))
    }
}

impl ValueEnum for First {
    fn value_variants<'a>() -> &'a [First] {
        &First::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
