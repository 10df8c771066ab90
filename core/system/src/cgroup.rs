//! The memory limit of this process's control group, in cgroup v1 and v2.
//!
//! `sysinfo` finds no limit once the group itself lacks the memory controller, though an ancestor's
//! limit still binds it.

use std::fs;
use std::path::{Path, PathBuf};

/// The least limit of the group and its ancestors, in bytes.
pub fn memory_limit() -> Option<i64> {
    least_limit(&read("/proc/self/cgroup"), &read("/proc/self/mountinfo"))
}

/// `groups` and `mounts` are as in proc(5): see `cgroup` and `mountinfo`.
fn least_limit(groups: &str, mounts: &str) -> Option<i64> {
    mounts.lines().filter_map(|mount| limit_under(mount, groups)).min()
}

fn limit_under(mount: &str, groups: &str) -> Option<i64> {
    let (place, system) = mount.split_once(" - ")?;
    let lists = |list: &str, item: &str| list.split(',').any(|it| it == item);
    let (controller, file) = match system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => ("", "memory.max"),
        ["cgroup", _, options] if lists(options, "memory") => ("memory", "memory.limit_in_bytes"),
        _ => return None,
    };
    let group = groups.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        lists(controllers, controller).then_some(Path::new(group))
    })?;
    // A container mounts only its own part of the tree.
    let mut paths = place.split(' ').skip(3).map(unescape);
    let (root, point) = (paths.next()?, paths.next()?);
    let group = group.strip_prefix(root).ok()?;

    let own = group.ancestors().map(|it| read(point.join(it).join(file)).trim().parse().ok());
    // In v1 this also tells of the ancestors that the mount hides.
    let statistics = read(point.join(group).join("memory.stat"));
    let inherited =
        statistics.lines().map(|it| it.strip_prefix("hierarchical_memory_limit ")?.parse().ok());
    own.chain(inherited).flatten().min()
}

fn unescape(path: &str) -> PathBuf {
    let escapes = [("\\040", " "), ("\\011", "\t"), ("\\012", "\n"), ("\\134", "\\")];
    escapes.iter().fold(path.to_owned(), |path, (code, mark)| path.replace(code, mark)).into()
}

/// A file that is not there sets no limit.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    const V1: &str = "cgroup cgroup rw,cpu,memory";
    const V2: &str = "cgroup2 cgroup2 rw,nsdelegate";

    /// The limit of a process in `groups`, with the `files` of a tree that is mounted from `root`.
    fn limit(system: &str, root: &str, groups: &str, files: &[(&str, &str)]) -> Option<i64> {
        let folder = tempfile::Builder::new().prefix("c groups").tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        let point = folder.path().to_str().unwrap().replace(' ', "\\040");
        let disk = "22 1 8:1 / / rw - ext4 /dev/sda1 rw";
        least_limit(groups, &format!("{disk}\n36 22 0:32 {root} {point} rw shared:9 - {system}\n"))
    }

    #[test]
    fn a_task_gets_the_least_limit_on_its_way_to_the_root() {
        let files = [
            ("slurm/memory.max", "9000"),
            ("slurm/job_1/memory.max", "2000"),
            ("slurm/job_1/step_0/memory.max", "max"),
            ("slurm/job_1/step_0/task_0/cgroup.procs", "1"),
            ("slurm/job_2/memory.max", "10"),
        ];
        assert_eq!(limit(V2, "/", "0::/slurm/job_1/step_0/task_0\n", &files), Some(2000));
        assert_eq!(limit(V2, "/", "0::/login\n", &files), None);
    }

    #[test]
    fn version_1_is_read_from_the_group_of_its_own_controller() {
        let groups = "5:pids:/other\n4:cpu,memory:/job/task\n0::/\n";
        let files = [
            ("job/memory.limit_in_bytes", "3000"),
            ("job/task/memory.limit_in_bytes", "9223372036854771712"),
            ("other/memory.limit_in_bytes", "10"),
        ];
        assert_eq!(limit(V1, "/", groups, &files), Some(3000));
    }

    #[test]
    fn a_container_finds_its_limit_in_its_own_part_of_the_tree() {
        assert_eq!(limit(V2, "/", "0::/\n", &[("memory.max", "500")]), Some(500));
        let (groups, own) = ("4:memory:/pod/box\n", ("memory.limit_in_bytes", "700"));
        assert_eq!(limit(V1, "/pod/box", groups, &[own]), Some(700));
        let pod = ("memory.stat", "rss 1\nhierarchical_memory_limit 600");
        assert_eq!(limit(V1, "/pod/box", groups, &[own, pod]), Some(600));
    }
}
