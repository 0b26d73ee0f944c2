//! Randomness keyed by names. The streams are frozen: a change here changes every result.

use crate::content::Count;

/// The odd constant and the mixer of SplitMix64 (Steele, Lea and Flood, 2014).
const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

#[inline]
fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// A hash of a path of names and numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub u64);

impl Key {
    pub fn of(name: &str) -> Self {
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Self(mix(name.bytes().fold(0xCBF2_9CE4_8422_2325, fnv)))
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        self.with(other.0)
    }

    #[inline]
    pub fn with(self, number: u64) -> Self {
        Self(mix(self.0.wrapping_add(GAMMA).rotate_left(23) ^ number))
    }

    /// A cheap score for choosing among `other`s by this key. Both are already mixed, and only the high bits are good.
    #[inline]
    pub fn rank(self, other: Self) -> u64 {
        (self.0 ^ other.0).wrapping_mul(GAMMA)
    }

    /// A cheap [`with`](Self::with), for a key that is only to [`rank`](Self::rank) others.
    #[inline]
    pub fn nth(self, number: u64) -> Self {
        Self(self.rank(Self(number)).rotate_left(32))
    }

    #[inline]
    pub fn rng(self) -> Rng {
        Rng(self.0)
    }
}

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The same seed always gives the same stream.
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// Four numbers between 0 and 1 for the price of one. Each has 16 bits.
    #[inline]
    pub(crate) fn units(&mut self) -> [f32; 4] {
        let bits = self.bits();
        [bits as u16, (bits >> 16) as u16, (bits >> 32) as u16, (bits >> 48) as u16]
            .map(|part| (f32::from(part) + 0.5) / 65536.0)
    }

    /// Evenly spread from `low` to `high`.
    #[inline]
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From `-most` to `most`.
    #[inline]
    pub(crate) fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    #[inline]
    pub(crate) fn chance(&mut self, odds: f32) -> bool {
        self.unit() < odds
    }

    /// An index into a list of `len` things.
    #[inline]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        (((self.bits() >> 32) * len as u64) >> 32) as usize
    }

    #[inline]
    pub(crate) fn count(&mut self, Count { min, max }: Count) -> usize {
        usize::from(min) + self.index(usize::from(max.saturating_sub(min)) + 1)
    }

    /// An index drawn in proportion to its weight, or `None` if no weight is above zero.
    #[inline]
    pub(crate) fn weighted(&mut self, weights: &[f32]) -> Option<usize> {
        let total: f32 = weights.iter().sum();
        let target = self.unit() * total;
        // Counting, rather than searching, leaves no branch to mispredict.
        let (_, passed) = weights.iter().fold((0.0, 0), |(sum, passed), weight| {
            let sum = sum + weight;
            (sum, passed + usize::from(sum <= target))
        });
        if passed < weights.len() { Some(passed) } else { weights.iter().rposition(|&weight| weight > 0.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        assert_eq!(Rng(0).bits(), 0xE220_A839_7B1D_CDAF);
    }

    #[test]
    fn weights_set_the_odds() {
        let (mut rng, mut hits) = (Rng::new(1), [0; 4]);
        for _ in 0..8000 {
            hits[rng.weighted(&[0.0, 3.0, 0.0, 1.0]).unwrap()] += 1;
        }
        assert_eq!((hits[0], hits[2]), (0, 0));
        assert!((5800..6200).contains(&hits[1]), "{hits:?}");
        assert_eq!(rng.weighted(&[0.0, 0.0]), None);
    }
}
