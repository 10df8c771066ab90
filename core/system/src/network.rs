//! Telling whether other machines may have a file open.

use std::path::Path;

/// Whether `path` is on a network's file system, or on one that may stand for one.
#[cfg(target_os = "linux")]
pub fn is_on_network(path: &Path) -> bool {
    /// As `statfs` names them: NFS, three of SMB, two of AFS, Ceph, Lustre, GPFS, BeeGFS, 9P, FUSE.
    const KINDS: [u32; 12] = [
        0x6969,
        0x517b,
        0xff53_4d42,
        0xfe53_4d42,
        0x5346_414f,
        0x6b41_4653,
        0x00c3_6400,
        0x0bd0_0bd0,
        0x4750_4653,
        0x1983_0326,
        0x0102_1997,
        0x6573_5546,
    ];
    rustix::fs::statfs(path).is_ok_and(|it| KINDS.contains(&(it.f_type as u32)))
}

/// Whether `path` is on a network's file system.
#[cfg(target_os = "macos")]
pub fn is_on_network(path: &Path) -> bool {
    rustix::fs::statfs(path).is_ok_and(|it| it.f_flags & libc::MNT_LOCAL as u32 == 0)
}

/// Whether `path` is on a share. A mapped drive resolves to one.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn is_on_network(path: &Path) -> bool {
    path.canonicalize().is_ok_and(|it| it.to_string_lossy().starts_with(r"\\?\UNC\"))
}
