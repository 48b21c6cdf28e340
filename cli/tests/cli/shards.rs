//! `check --shard` and `merge`.

use crate::folder::Folder;
use crate::sweep::cache;

fn shard(folder: &Folder, line: &str, name: &str) {
    folder.write(name, folder.command(&format!("{line} --format json")).output().unwrap().stdout);
}

#[test]
fn merging_gives_the_bytes_of_one_process() {
    let folder = cache();
    // There are more shards than files, and their reports land in the folder that is swept.
    for index in 1..=7 {
        shard(&folder, &format!("check cache --shard {index}/7"), &format!("cache/{index}.json"));
    }
    let reports = [3, 1, 7, 2, 6, 4, 5].map(|index| format!("cache/{index}.json")).join(" ");
    for flags in ["--format text", "--verbose", "--format json", "--format sarif"] {
        assert_eq!(
            folder.run(&format!("merge {reports} {flags}"), 1).stdout,
            folder.run(&format!("check cache {flags}"), 1).stdout
        );
    }
    folder.run(&format!("merge {reports} --write-baseline known.json"), 0);
    folder.run("check cache --baseline known.json", 0);
}

#[test]
fn fuzz_shards_merge_too() {
    let folder = Folder::new();
    for index in [1, 2] {
        shard(&folder, &format!("fuzz --programs 300 --shard {index}/2"), &format!("{index}.json"));
    }
    assert_eq!(folder.json("merge 2.json 1.json", 0), folder.json("fuzz --programs 300", 0));
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_named() {
    let folder = cache();
    shard(&folder, "check cache --shard 1/2", "1.json");
    folder.run("merge 1.json", 2).says("shard 2/2 is missing");
    folder.run("merge 1.json 1.json", 2).says("shard 1/2 is repeated").says("shard 2/2 is missing");
    for (line, difference) in [
        ("check cache --shard 2/3", "the number of shards"),
        ("check cache --shard 2/2 --assume llvm", "--assume"),
        ("check cache/a --shard 2/2", "their list of files"),
        ("check cache", "not made with --shard"),
    ] {
        shard(&folder, line, "2.json");
        folder.run("merge 1.json 2.json", 2).says(difference);
    }
    folder.run("merge 1.json saxpy.s", 2).says("saxpy.s is not a JSON report");
}
