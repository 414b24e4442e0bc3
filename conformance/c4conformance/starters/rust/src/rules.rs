//! The rules of Classic Connect 4. Columns count from the left and rows from the bottom, from 0.

pub const COLUMNS: i32 = 7;
pub const ROWS: i32 = 6;
const LINE: usize = 4;
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Red,
    Yellow,
}

#[derive(Clone, Copy)]
pub enum Outcome {
    Win(Player),
    Draw,
}

pub enum Refusal {
    GameOver,
    BadColumn,
    ColumnFull,
}

pub struct Game {
    columns: [Vec<Player>; COLUMNS as usize],
    pub turn: Player,
    pub outcome: Option<Outcome>,
}

impl Game {
    pub fn new(first: Player) -> Self {
        Game {
            columns: Default::default(),
            turn: first,
            outcome: None,
        }
    }

    /// Whose disc is in a space; `None` if it is empty or off the grid.
    pub fn disc_at(&self, column: i32, row: i32) -> Option<Player> {
        let discs = self.columns.get(usize::try_from(column).ok()?)?;
        discs.get(usize::try_from(row).ok()?).copied()
    }

    pub fn legal_columns(&self) -> Vec<i32> {
        (0..COLUMNS)
            .filter(|&column| self.outcome.is_none() && self.height(column) < ROWS)
            .collect()
    }

    /// Plays a disc, or changes nothing and returns the reason.
    pub fn drop_disc(&mut self, column: i32) -> Result<(), Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        if !(0..COLUMNS).contains(&column) {
            return Err(Refusal::BadColumn);
        }
        let row = self.height(column);
        if row == ROWS {
            return Err(Refusal::ColumnFull);
        }

        self.columns[column as usize].push(self.turn);
        // The line comes first, since the last free space can still win.
        if self.makes_line(column, row) {
            self.outcome = Some(Outcome::Win(self.turn));
        } else if self.legal_columns().is_empty() {
            self.outcome = Some(Outcome::Draw);
        }
        self.turn = match self.turn {
            Player::Red => Player::Yellow,
            Player::Yellow => Player::Red,
        };
        Ok(())
    }

    fn height(&self, column: i32) -> i32 {
        self.columns[column as usize].len() as i32
    }

    fn makes_line(&self, column: i32, row: i32) -> bool {
        DIRECTIONS.iter().any(|&(right, up)| {
            1 + self.run(column, row, right, up) + self.run(column, row, -right, -up) >= LINE
        })
    }

    /// How many of the mover's discs follow a space in one direction.
    fn run(&self, column: i32, row: i32, right: i32, up: i32) -> usize {
        (1..)
            .map(|step| self.disc_at(column + step * right, row + step * up))
            .take_while(|&disc| disc == Some(self.turn))
            .count()
    }
}
