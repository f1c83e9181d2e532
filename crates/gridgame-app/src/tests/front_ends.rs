#[cfg(feature = "terminal")]
mod terminal {
    use ratatui::buffer::Buffer;
    use ratatui::layout::Rect;

    use crate::terminal::Screen;
    use crate::tests::driver::Driver;

    fn draw(app: &mut Driver, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        Screen::default().draw(&mut buffer, &mut app.shell);
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn the_debugger_fits_a_usual_terminal_and_survives_any() {
        let mut app = Driver::playing("drops");
        app.play("0");
        app.keys(", , o");
        let screen = draw(&mut app, 80, 24);
        for text in ["At 1.4", "Fall", "balls", "Turn 0/1"] {
            assert!(screen.contains(text), "no {text:?} in {screen}");
        }
        app.keys("esc");
        for (width, height) in [(0, 0), (1, 1), (3, 50), (200, 2), (41, 9)] {
            assert_eq!(draw(&mut app, width, height).is_empty(), width == 0);
        }
    }

    #[test]
    fn a_banner_goes_beside_a_board_that_leaves_no_room_above() {
        let mut app = Driver::playing("drops");
        app.keys("h");
        let column =
            |screen: String| screen.split_once("Hint:").map(|(left, _)| left.chars().count());
        assert!(column(draw(&mut app, 120, 60)).is_some_and(|column| (34..120).contains(&column)));
        assert_eq!(column(draw(&mut app, 120, 2)), Some(1));
    }

    #[test]
    fn typed_escape_codes_stay_text() {
        let mut app = Driver::playing("drops");
        ["/", "\u{1b}", "["].into_iter().for_each(|key| app.tap(key));
        let screen = draw(&mut app, 80, 24);
        assert!(screen.contains("Input:") && !screen.contains('\u{1b}'));
    }
}

#[cfg(feature = "window")]
mod window {
    use eframe::egui::Key;
    use egui_kittest::Harness;
    use egui_kittest::kittest::Queryable;

    use crate::shell::Shell;
    use crate::tests::driver::{Driver, inputs};
    use crate::window::Window;

    #[test]
    fn the_launcher_leads_to_a_game_and_its_debugger() {
        let mut app = Driver::new();
        let mut window = Window::default();
        let show = |ui: &mut _, shell: &mut &mut Shell| window.show(ui, shell);
        let builder = Harness::builder().with_size([1200.0, 800.0]);
        let mut harness = builder.build_ui_state(show, &mut app.shell);
        for label in ["drops", "New game"] {
            harness.run_steps(4);
            harness.get_by_label_contains(label).click();
        }
        for key in [Key::ArrowLeft, Key::Tab] {
            harness.run_steps(8);
            harness.key_press(key);
        }
        harness.run_steps(4);
        harness.get_by_label_contains("‹ Tick").click();
        harness.run_steps(4);
        assert!(harness.query_by_label("At 1.5").is_some());
        harness.key_press(Key::Escape);
        harness.run_steps(4);
        assert!(harness.query_by_label_contains("Resume").is_some());
        drop(harness);
        app.restart();
        assert_eq!(inputs(&app.recordings()[0]), "0");
    }
}
