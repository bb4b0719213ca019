//! The TypeScript names of the types that serialise as text or as numbers.

macro_rules! typescript {
    ($($type:ty => $name:literal),*) => {$(
        impl ts_rs::TS for $type {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name(_: &ts_rs::Config) -> String {
                $name.into()
            }

            fn inline(_: &ts_rs::Config) -> String {
                $name.into()
            }
        }
    )*};
}

pub(crate) use typescript;

typescript!(crate::Card => "string", crate::CardSet => "string", crate::Game => "Game");
typescript!(crate::range::HandClass => "string", crate::range::Range => "string");
typescript!(crate::betting::Chips => "number", crate::tree::Line => "string");
