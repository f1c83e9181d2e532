use gridgame::board::Side;
use gridgame::prelude::*;

#[derive(State, Clone)]
pub struct TicTacToe {
    pub marks: InlineGrid<Option<Side>, 3, 3>,
    pub turn: Side,
}

impl Game for TicTacToe {
    const NAME: &str = "tictactoe";
    type Setup = ();
    type Input = Pos;
    type Phase = Pos;
    type Event = ();

    fn new(_: &(), _: &mut Rng) -> Result<Self, Invalid> {
        Ok(Self { marks: InlineGrid::default(), turn: Side::First })
    }

    fn begin(&self, &pos: &Pos) -> Result<Pos, Refusal> {
        require(self.marks.contains(pos), "that cell is off the board")?;
        require(self.marks[pos].is_none(), "that cell is taken")?;
        Ok(pos)
    }

    fn tick(&mut self, pos: Pos, cx: &mut impl Context<Self>) -> Option<Pos> {
        self.marks[pos] = Some(self.turn);
        self.turn = !self.turn;
        cx.emit(());
        None
    }

    fn status(&self) -> Status {
        let mover = !self.turn;
        let own = self.marks.select(|&mark| mark == Some(mover));
        let in_line = |step: Pos| !(own.shifted(-step) & own & own.shifted(step)).is_empty();
        match [(1, 0), (0, 1), (1, 1), (1, -1)].map(Pos::from).into_iter().any(in_line) {
            true => Status::Won(mover.seat()),
            false if self.marks.values().all(Option::is_some) => Status::Draw,
            false => Status::Playing,
        }
    }

    fn seats(&self) -> Seat {
        2
    }

    fn player(&self) -> Seat {
        self.turn.seat()
    }

    fn legal(&self, inputs: &mut Inputs<Pos>) {
        inputs.extend(self.marks.find(None));
    }
}
