//! The menus' choices, from one start to the next.

use othello_core::Side;

use super::*;

/// A later start in the same folder, with no flag.
fn later(tui: &Tui) -> Tui {
    Tui::flagged(Rc::clone(&tui.folder), "othello", EngineArgs::default(), |_| {})
}

fn row(tui: &Tui, label: &str) -> String {
    tui.app.menu.rows().iter().find(|row| row.label == label).expect(label).value.clone()
}

#[test]
fn the_engine_the_colour_the_clock_and_the_files_are_remembered() {
    let mut tui = later(&Tui::new("othello"));
    tui.keys("2").choose("Engine").choose("lose-2").choose("Colour").choose("Clock").keys("5+3\n");
    tui.keys("m8").choose("Files").paste(&club()).keys("\n");

    let mut tui = later(&tui);
    assert_eq!(row(tui.keys("8"), "Files"), "club.pgn");
    let plan = &tui.keys("m21").game().plan;
    assert_eq!(
        (&*plan.engine(Side::Black).unwrap().name, plan.lone_person()),
        ("lose-2", Some(Side::White))
    );
    assert_eq!(plan.clock.unwrap().increment, Duration::from_secs(3));
}

#[test]
fn a_flag_or_a_later_change_of_the_config_wins() {
    let mut tui = later(&Tui::new("othello"));
    tui.keys("2").choose("Engine").choose("lose-2");
    assert_eq!(row(tui.another().keys("2"), "Engine"), "amateur");
    assert_eq!(row(later(&tui).keys("2"), "Engine"), "lose-2");

    let path = tui.folder.path().join("config.toml");
    let config = std::fs::read_to_string(&path).unwrap();
    std::fs::write(path, format!("default_engine = 'beginner'\n{config}")).unwrap();
    assert_eq!(row(later(&tui).keys("2"), "Engine"), "beginner");
}
