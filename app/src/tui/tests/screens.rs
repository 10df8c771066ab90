use insta::assert_snapshot;

use super::*;

fn midgame() -> Tui {
    let mut tui = Tui::new("othello");
    tui.keys("21");
    for _ in 0..6 {
        tui.keys("\x1b\t\n").settle();
    }
    tui.keys("\x1b\t");
    tui
}

#[test]
fn menus() {
    let mut tui = Tui::new("othello");
    assert_snapshot!("home", tui.screen());
    assert_snapshot!("ai_vs_ai", tui.keys("3").screen());
    assert_snapshot!("puzzle", tui.keys("m428/8/8/3WB3/3BW4/8/8/8\n").screen());
    assert_snapshot!("help", tui.keys("\x1bm?").screen());
}

#[test]
fn a_game_in_each_look() {
    let mut tui = midgame();
    for (name, theme, size) in [
        ("drawn", DRAWN, (80, 24)),
        ("drawn_large", DRAWN, (160, 50)),
        ("plain", PLAIN, (80, 24)),
        ("ascii", ASCII, (80, 24)),
        ("ascii_large", ASCII, (120, 40)),
        ("smallest", PLAIN, (40, 14)),
    ] {
        (tui.theme, tui.size) = (theme, size);
        assert_snapshot!(name, tui.screen());
    }
}

#[test]
fn game_over() {
    assert_snapshot!("game_over", Tui::new("othello").keys("1").paste(WIPE_OUT).screen());
}

#[test]
fn checkers() {
    let mut tui = Tui::new("checkers");
    tui.keys("1").paste("B:W14,15,22,23,K30:B1,K10").click("10");
    assert_snapshot!("checkers", tui.screen());
}

fn reviewed() -> Tui {
    let mut tui = Tui::new("othello");
    tui.paste(LOST).keys("r").settle().keys("p").settle();
    tui
}

#[test]
fn studies() {
    let mut tui = reviewed();
    assert_snapshot!("review", tui.screen());
    assert_snapshot!("study_help", tui.keys("?").screen());
    (tui.theme, tui.size) = (DRAWN, (160, 50));
    assert_snapshot!("review_large", tui.keys(" ").screen());
    (tui.theme, tui.size) = (ASCII, (80, 24));
    assert_snapshot!("editor", tui.keys("x").screen());
    assert_snapshot!("drill", tui.keys("\x1bt1i").settle().screen());
}

#[test]
fn the_dark_and_light_themes_leave_no_colour_to_the_terminal() {
    let mut tui = Tui::new("othello");
    tui.theme = DRAWN;
    let papers = ["dark", "light"].map(|name| {
        let cells = tui.keys("m").choose("Theme").choose(name).keys("51").draw().0.content;
        assert!(cells.iter().all(|cell| ![cell.fg, cell.bg].contains(&Default::default())));
        cells[0].bg
    });
    assert_ne!(papers[0], papers[1]);
    assert!(tui.keys("m").choose("Theme").choose("ascii").keys("51").screen().is_ascii());
}

/// Every screen that looks different, in every game.
fn each_screen(mut check: impl FnMut(&mut Tui)) {
    for game in ["othello", "othello6", "othello4", "checkers"] {
        let mut tui = Tui::new(game);
        for keys in ["", "3", "4", "1", "m42é黒\n", "\x1bm1\t\n", "?", " é黒\n", "r", "m9"] {
            check(tui.keys(keys));
        }
    }
    check(&mut midgame());
    for game in ["othello4", "checkers"] {
        let mut tui = Tui::new(game);
        for keys in ["5", "1", "\n\n", "r", "\t", "\t", "w", "\x1by", "\x1bx", "?", " m6"] {
            check(tui.keys(keys).settle());
        }
    }
    let mut tui = reviewed();
    for keys in ["", "?", " %#", "k", "\x1b;", "\x1bt", "1", "i", "m7", "d", "\x1b/"] {
        check(tui.keys(keys).settle());
    }
    check(tui.keys("\x1bm").choose("Progress").settle());
    let mut tui = practice::preparing();
    check(tui.choose("Player").keys("north\n"));
    check(tui.choose("Summary").settle());
    for keys in ["\x1b6", "f5\nd6\nc3\n=\t", "@@"] {
        check(tui.keys(keys).settle());
    }
    check(tui.keys("m8").choose("As Black").settle());
}

#[test]
fn every_screen_survives_every_size() {
    each_screen(|tui| {
        for size in [(1, 1), (400, 1), (1, 200), (39, 50), (40, 14), (64, 14), (69, 22), (200, 15)]
        {
            for theme in [DRAWN, ASCII] {
                (tui.size, tui.theme) = (size, theme);
                let is_too_small = size.0 < 40 || size.1 < 14;
                let screen = tui.screen().replace('\n', "");
                assert_eq!(screen.starts_with(['T', '…', '~']), is_too_small, "{size:?}\n{screen}");
            }
        }
    });
}

#[test]
fn the_fallbacks_leave_no_colour_and_no_unicode() {
    each_screen(|tui| {
        tui.theme = ASCII;
        for cell in tui.draw().0.content {
            assert!(cell.symbol().is_ascii() && [cell.fg, cell.bg] == [Default::default(); 2]);
        }
    });
}

#[test]
fn a_click_finds_the_square_that_the_edges_name() {
    let mut tui = Tui::new("othello");
    tui.keys("1").paste("BBBBBBBB/BBBBBBBB/8/3WB3/3BW3/8/WWWWWWWW/WWWWWWWW");
    let game = tui.game().position().game();
    for size in [(40, 14), (80, 24), (100, 30), (120, 40), (160, 50), (400, 200)] {
        for theme in [DRAWN, ASCII] {
            (tui.size, tui.theme) = (size, theme);
            let (buffer, targets) = tui.keys("o").draw();
            let find = |name: &str| {
                let stands_alone = |at: &ratatui::layout::Position| {
                    let symbol = |x| buffer.cell((x, at.y)).map_or(" ", |cell| cell.symbol());
                    [at.x.wrapping_sub(1), at.x, at.x + 1].map(symbol) == [" ", name, " "]
                };
                // The panel is right of the board, and the prompt below it.
                let edge = |at: &ratatui::layout::Position| if name < "a" { at.x } else { at.y };
                buffer.area.positions().filter(stands_alone).min_by_key(edge).unwrap()
            };
            let columns = ["a", "b", "c", "d", "e", "f", "g", "h"].map(|it| find(it).x);
            let rows = ["1", "2", "3", "4", "5", "6", "7", "8"].map(|it| find(it).y);
            for (square, column, row) in othello_play::live::squares::cells(game) {
                let found = targets.at(columns[usize::from(column)], rows[usize::from(row)]);
                assert_eq!(found, Target::Square(square), "{size:?}");
            }
        }
    }
}

#[test]
fn a_name_with_escape_codes_stays_text() {
    let mut tui = Tui::with("othello", "greedy,name=a\x1b[2J\nb", "", |_| {});
    tui.keys("21").shows(r"a\u{1b}[2J\nb");
}
