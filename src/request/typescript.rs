//! Generates the npm package's types from the requests and the reports.

use std::any::TypeId;
use std::collections::BTreeSet;

use ts_rs::{Config, TS, TypeVisitor};

use crate::report::typescript::typescript;
use crate::{report, request};

const PATH: &str = "bindings/js/src/generated.ts";

const HEAD: &str = r#"// Generated from the Rust types by `TRYCMD=overwrite cargo test typescript`. Do not edit.

import type { Cards, Game } from "./cards.js";
import type { Amounts, Percent } from "./check.js";
import type { Holding } from "./range.js";
"#;

typescript!(request::Cards => "Cards", request::Hands => "Holding", request::Percent => "Percent");
typescript!(request::Amounts => "Amounts", request::Stacks => "number | readonly [number, number]");

/// The declarations of some types, and of all that they use. They are sorted, since the order in which
/// a type visits its fields varies from one build to the next.
struct Declarations(Vec<TypeId>, BTreeSet<String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.0.contains(&TypeId::of::<T>()) {
            self.0.push(TypeId::of::<T>());
            let text = T::decl(&Config::new().with_large_int("number"));
            // A comment is kept on one line, and each field gets a line of its own.
            let text =
                text.replace("\n/**\n *", "/**").replace("\n */\n", " */ ").replace("\n *", "");
            let text = text.replace(" /**", "\n  /**").replace(", };", " };");
            self.1.insert(format!("\nexport {text}\n"));
            T::visit_dependencies(self);
        }
    }
}

macro_rules! declarations {
    ($($name:ty),*) => {{
        let mut all = Declarations(Vec::new(), BTreeSet::new());
        $(all.visit::<$name>();)*
        all.1.into_iter().fold(HEAD.to_string(), |file, it| file + &it)
    }};
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "it reads the checkout")]
fn typescript_types_are_those_of_the_rust_ones() {
    use {report::*, request::*};
    let types = declarations!(
        Evaluate,
        DescribeRange,
        Equity,
        Postflop,
        Accuracy,
        Preflop,
        PreflopReport,
        FlopStartReport,
        PushFold,
        Icm,
        Replay,
        HandFields,
        PartialHandReport,
        RangeReport,
        OmahaRangeReport,
        EquityReport,
        PushFoldReport,
        PushFoldTableReport,
        IcmReport,
        PostflopReport,
        NextReport,
        NextCardsReport,
        Rules,
        ViewReport,
        Choice,
        CanonicalReport,
        EquityBatch,
        StatusReport,
        crate::postflop::Update,
        FlopsReport,
        crate::flops::WeightedFlop,
        ReplayReport,
        SessionReport,
        Review,
        ReviewReport
    );
    if std::env::var_os("TRYCMD").is_some_and(|it| it == "overwrite") {
        std::fs::write(PATH, &types).unwrap();
    }
    assert!(
        std::fs::read_to_string(PATH).unwrap() == types,
        "{PATH} is out of date: see its first line"
    );
}
