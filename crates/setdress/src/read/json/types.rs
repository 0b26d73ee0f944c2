//! Values that several JSON formats share, each checked as it is read so that a mistake gets its position.

use std::{fmt, marker::PhantomData, sync::Arc};

use glam::Vec3;
use serde::de::{self, Deserialize, Deserializer, Visitor};
use setdress_core::{
    Name, Origin, Problem,
    scene::{LONGEST_SIDE, SCALES},
};

use crate::read::names;

/// The newest `format` of any file.
const FORMAT: u32 = 1;
pub const NEWER: &str = "newer than this version of setdress reads";
/// Serde's errors are text alone, so a hint travels after this.
pub const HINT_MARK: char = '\u{1f}';
/// The name by which [`Located`] asks the reader for its position.
pub const LOCATED: &str = "$located";

/// Turns a problem, whose message ends a sentence that begins with the field, into an error of serde's.
pub fn refuse<E: de::Error>(problem: Problem) -> E {
    E::custom(format_args!("{}{HINT_MARK}{}", problem.message, problem.hint.unwrap_or_default()))
}

/// Declares a newtype that is read as another type and then checked.
macro_rules! checked {
    ($(#[$doc:meta])* $visibility:vis $name:ident($inner:ty) = |$raw:ident: $from:ty| $check:expr) => {
        $(#[$doc])*
        $visibility struct $name(pub $inner);

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $raw = <$from as serde::Deserialize>::deserialize(deserializer)?;
                $check.map(Self).map_err($crate::read::json::refuse)
            }
        }
    };
}
pub(crate) use checked;

checked! {
    /// The version of a file's format.
    #[expect(dead_code, reason = "there is only one version so far")]
    pub Format(u32) = |format: u32| match format {
        0 => Err(Problem::error("cannot be 0").hint(format!("the current format is {FORMAT}"))),
        1..=FORMAT => Ok(format),
        _ => Err(Problem::error(format!("{format} is {NEWER}, which is {FORMAT}")).hint("update setdress")),
    }
}

checked! {
    /// A name of any kind.
    pub Text(Name) = |text: Name| names::name(text)
}

checked! {
    /// Names of any kind.
    pub Texts(Vec<Name>) = |texts: Vec<Text>| names::few(texts.len()).map(|()| texts.into_iter().map(|text| text.0).collect())
}

checked! {
    /// A piece's name, or the start of one.
    pub PiecePath(Name) = |text: Name| names::piece_path(text)
}

checked! {
    /// One factor for all axes, or one for each. A negative one mirrors.
    pub Scale(Vec3) = |factors: Vec<f32>| match factors[..] {
        _ if factors.iter().any(|factor| !SCALES.contains(&factor.abs())) => {
            Err(Problem::error("should be from 0.000001 to 1000000, or the negative of that"))
        }
        [all] => Ok(Vec3::splat(all)),
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        _ => Err(Problem::error(format!("should be one number or three, but has {}", factors.len()))),
    }
}

checked! {
    /// Width, height and depth.
    pub Size(Vec3) = |size: [f32; 3]| match size.iter().all(|side| *side > 0.0 && *side <= LONGEST_SIDE) {
        true => Ok(size.into()),
        false => Err(Problem::error("should be above 0 and at most 100000 each way")),
    }
}

/// A value, and where it begins.
pub struct Located<T> {
    pub value: T,
    pub line: u32,
    pub column: u32,
}

impl<T> Located<T> {
    pub fn origin(&self, file: &Arc<str>) -> Origin {
        Origin { file: file.clone(), line: self.line, column: self.column }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visit<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Visit<T> {
            type Value = Located<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a value with its position")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
                let (position, value): (u64, T) =
                    Deserialize::deserialize(de::value::SeqAccessDeserializer::new(list))?;
                Ok(Located { value, line: (position >> 32) as u32, column: position as u32 })
            }
        }
        deserializer.deserialize_newtype_struct(LOCATED, Visit(PhantomData))
    }
}

/// The fields of an object, in the order written and with any repeats.
pub struct Pairs<K, V>(pub Vec<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Pairs<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Visit<K, V> {
            type Value = Pairs<K, V>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| object.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
            }
        }
        struct Visit<K, V>(PhantomData<(K, V)>);
        deserializer.deserialize_map(Visit(PhantomData))
    }
}
