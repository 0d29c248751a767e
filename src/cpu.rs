//! Which instructions the kernels may use. The processor is asked once.

use std::sync::LazyLock;

use crate::words::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Scalar,
    Neon,
    /// With BMI 1 and 2, and `popcnt`.
    Avx2,
    /// With its byte, word and short-vector parts, as from Skylake servers and Zen 4 on.
    Avx512,
}

impl Level {
    const ALL: [Self; 4] = [Self::Scalar, Self::Neon, Self::Avx2, Self::Avx512];

    pub fn name(self) -> &'static str {
        ["scalar", "neon", "avx2", "avx512"][self as usize]
    }

    pub fn is_supported(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            Self::Scalar => true,
            Self::Neon => cfg!(target_arch = "aarch64"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") && has!("lzcnt")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_supported() && has!("avx512f") && has!("avx512bw") && has!("avx512vl")
            }
            #[cfg(not(target_arch = "x86_64"))]
            _ => false,
        }
    }
}

/// The highest level that `PUZL_SIMD` allows, or what is wrong with it.
pub fn cap() -> Result<Level, String> {
    let name = std::env::var("PUZL_SIMD").unwrap_or_default().to_lowercase();
    let named = Level::ALL.into_iter().find(|level| level.name() == name);
    named.or(name.is_empty().then_some(Level::Avx512)).ok_or_else(|| {
        format!("PUZL_SIMD cannot be `{}`: choose scalar, neon, avx2 or avx512", excerpt(&name))
    })
}

pub fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let allowed =
            Level::ALL.into_iter().filter(|&level| level <= cap().unwrap_or(Level::Scalar));
        allowed.filter(|level| level.is_supported()).max().unwrap_or(Level::Scalar)
    });
    *LEVEL
}
