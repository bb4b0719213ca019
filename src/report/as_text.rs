//! The values that serialise as text, and lists that serialise as maps.

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::preflop::{Action, Limps, Line};
use crate::range::{HandClass, Range};
use crate::{Card, CardSet, Game};

macro_rules! as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text!(Action, Card, CardSet, Game, HandClass, Limps, Line, Range);

/// Pairs as a map that keeps their order.
pub(super) fn map<T>(entries: impl IntoIterator<Item = (impl ToString, T)>) -> IndexMap<String, T> {
    entries.into_iter().map(|(key, value)| (key.to_string(), value)).collect()
}
