//! The batch scripts on a real Slurm of one host, which listens only on loopback.

use std::net::{TcpListener, ToSocketAddrs};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use othello_tests::outside::await_that;
use othello_tests::{Sandbox, binary, repository};

use crate::*;

struct Cluster<'a> {
    sandbox: &'a Sandbox,
    daemons: Vec<Child>,
}

impl<'a> Cluster<'a> {
    fn start(sandbox: &'a Sandbox) -> Self {
        let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap();
        let host = host.trim().split('.').next().unwrap();
        let mut addresses = (host, 0).to_socket_addrs().unwrap();
        assert!(addresses.all(|it| it.ip().is_loopback()), "Slurm would listen beyond loopback");
        let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller_port, node_port] = free.map(|it| it.local_addr().unwrap().port());
        let folder = sandbox.folder().display().to_string();
        // A requeued job waits until its old credential has expired.
        let settings = format!(
            "ClusterName=test\nSlurmctldHost={host}\nSlurmUser=root\n\
             SlurmctldPort={controller_port}\nSlurmdPort={node_port}\n\
             CommunicationParameters=NoCtldInAddrAny,NoInAddrAny\n\
             AuthInfo=socket={folder}/munge.socket,cred_expire=10\n\
             StateSaveLocation={folder}/state\nSlurmdSpoolDir={folder}/spool\n\
             SlurmctldPidFile={folder}/slurmctld.pid\nSlurmdPidFile={folder}/slurmd.pid\n\
             SlurmctldLogFile={folder}/slurmctld.log\nSlurmdLogFile={folder}/slurmd.log\n\
             ProctrackType=proctrack/linuxproc\nTaskPlugin=task/none\nMpiDefault=none\n\
             SelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nReturnToService=2\n\
             SchedulerParameters=sched_interval=1\nSlurmdParameters=config_overrides\n\
             NodeName={host} CPUs=2\nPartitionName=all Nodes=ALL Default=YES\n"
        );
        sandbox.write("slurm.conf", settings);
        let key = sandbox.write("munge.key", folder.repeat(4));
        std::fs::set_permissions(key, PermissionsExt::from_mode(0o600)).unwrap();

        let mut cluster = Self { sandbox, daemons: Vec::new() };
        let files =
            [("socket", "socket"), ("key-file", "key"), ("pid-file", "pid"), ("seed-file", "seed")];
        let files = files.map(|(flag, suffix)| format!("--{flag}={folder}/munge.{suffix}"));
        cluster.spawn("munged", &[&["--foreground".into(), "--force".into()], &files[..]].concat());
        await_that("munge listens", || sandbox.folder().join("munge.socket").exists());
        cluster.spawn("slurmctld", &["-D".into()]);
        cluster.spawn("slurmd", &["-D".into()]);
        await_that("the node is idle", || cluster.ask("sinfo", &["-h", "-o", "%T"]) == "idle");
        cluster
    }

    fn command(&self, program: &str) -> Command {
        let (mut command, folder) = (Command::new(program), self.sandbox.folder());
        command.env("SLURM_CONF", folder.join("slurm.conf")).env("HOME", self.sandbox.home());
        command.env("OTHELLO", binary()).current_dir(folder);
        command
    }

    fn spawn(&mut self, daemon: &str, args: &[String]) {
        let child =
            self.command(daemon).args(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        self.daemons.push(child.expect(daemon));
    }

    fn ask(&self, program: &str, args: &[&str]) -> String {
        let output = self.command(program).args(args).output().expect(program);
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }
}

impl Drop for Cluster<'_> {
    fn drop(&mut self) {
        self.ask("scancel", &["--partition=all"]);
        for daemon in self.daemons.iter_mut().rev() {
            let _ = daemon.kill().and_then(|()| daemon.wait());
        }
    }
}

#[test]
#[ignore = "needs root, and Debian's slurmctld, slurmd, slurm-client and munge"]
fn a_slurm_job_array_with_a_requeued_task_plays_the_unsplit_match() {
    let sandbox = Sandbox::default();
    let cluster = Cluster::start(&sandbox);
    let line = "match professional random --games 1500";
    let script = repository().join("scripts/arena.sbatch");
    let submit = ["--parsable", "--array=1-3", script.to_str().unwrap(), "my run"];
    let job = cluster.ask("sbatch", &submit.into_iter().chain(line.split(' ')).collect::<Vec<_>>());

    await_that("the first task has played", || saved(&sandbox, "my run/shard-1") > 0);
    cluster.ask("scontrol", &["requeue", &format!("{job}_1")]);
    let log = |task: u32| read(&sandbox, &format!("slurm-{job}_{task}.out"));
    await_that("it is interrupted", || log(1).contains("interrupted"));
    let early = read(&sandbox, "my run/shard-1/games.jsonl");
    for task in 1..=3 {
        await_that("a task has ended", || log(task).contains("Games    500,"));
    }
    await_that("the queue is empty", || cluster.ask("squeue", &["-h"]).is_empty());

    assert!(read(&sandbox, "my run/shard-1/games.jsonl").starts_with(&early));
    let shards = ["my run/shard-1", "my run/shard-2", "my run/shard-3"];
    let merged = totals_of(run_with(&sandbox, "merge --json --out merged", &shards));
    assert_eq!(merged, totals(&sandbox, &format!("{line} --out whole")));
    assert_eq!(games(&sandbox, "merged"), games(&sandbox, "whole"));
}

#[test]
#[ignore = "needs root, and Debian's slurmctld, slurmd, slurm-client and munge"]
fn a_slurm_job_trains_the_weights_of_one_process() {
    let sandbox = Sandbox::default();
    let cluster = Cluster::start(&sandbox);
    let line = "pattern --games 2000 --round 1000 --depth 1 --exact 4 --out";
    let script = repository().join("scripts/train.sbatch");
    let submit = ["--parsable", "--wait", "--ntasks=2", script.to_str().unwrap()];
    let words: Vec<_> = submit.into_iter().chain(line.split(' ')).chain(["my run"]).collect();
    let log = read(&sandbox, &format!("slurm-{}.out", cluster.ask("sbatch", &words)));
    assert_eq!(log.matches("Shard 2/2 is played").count(), 2, "{log}");

    run(&sandbox, &format!("train {line} whole")).success();
    let weights = |run| std::fs::read(sandbox.folder().join(run).join("pattern.weights")).unwrap();
    assert!(weights("my run") == weights("whole"));
}

#[test]
#[ignore = "needs root, and Debian's slurmctld, slurmd, slurm-client and munge"]
fn a_slurm_job_builds_a_book_from_games_and_by_expansion() {
    let sandbox = Sandbox::default();
    let cluster = Cluster::start(&sandbox);
    sandbox.write("games.txt", "c2b4\n");
    let script = repository().join("scripts/book.sbatch");
    let submit = [
        "--parsable",
        "--wait",
        "--ntasks=2",
        "--export=ALL,GAMES=games.txt",
        script.to_str().unwrap(),
    ];
    let words = [&submit[..], &["my book", "150", "--game", "othello6", "--depth", "2"]].concat();
    let log = read(&sandbox, &format!("slurm-{}.out", cluster.ask("sbatch", &words)));
    assert!(
        log.contains("my book.shard-2") && log.ends_with("my book has 150 positions\n"),
        "{log}"
    );
    let again =
        run_with(&sandbox, "book build --game othello6 --positions 150 --json", &["my book"]);
    assert_eq!(again.json()[0]["searches"], 0);
}
