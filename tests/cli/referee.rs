//! Checks answers by the rules alone. It shares no code with puzl.

fn numbers(text: &str) -> Vec<usize> {
    text.split([' ', '/']).map(|word| word.parse().unwrap_or(0)).collect()
}

/// Whether the blank's `moves` take one board, in its one-line form, to the other.
pub fn replays(start: &str, moves: &str, goal: &str) -> bool {
    let (mut tiles, width) = (numbers(start), start.split('/').next().unwrap().split(' ').count());
    let mut blank = tiles.iter().position(|&tile| tile == 0).unwrap();
    for letter in moves.chars() {
        let next = match letter {
            'L' if blank % width > 0 => blank - 1,
            'R' if blank % width < width - 1 => blank + 1,
            'U' if blank >= width => blank - width,
            'D' if blank + width < tiles.len() => blank + width,
            _ => return false,
        };
        tiles.swap(blank, next);
        blank = next;
    }
    tiles == numbers(goal)
}

pub fn digits(grid: &str) -> Vec<usize> {
    if grid.contains('/') {
        numbers(grid)
    } else {
        grid.chars().map(|c| c.to_digit(36).unwrap_or(0) as usize).collect()
    }
}

/// Whether `solution` keeps the clues and has each digit once in every row, column and box.
pub fn solves(puzzle: &str, solution: &str) -> bool {
    let (clues, grid) = (digits(puzzle), digits(solution));
    let side = clues.len().isqrt();
    let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap();
    let mut seen = std::collections::HashSet::new();
    let mut is_new = |cell: usize, digit: usize| {
        let (row, column) = (cell / side, cell % side);
        let units = [row, side + column, 2 * side + row / rows * rows + column / (side / rows)];
        units.into_iter().all(|unit| seen.insert((unit, digit)))
    };
    grid.len() == clues.len()
        && grid.iter().zip(&clues).enumerate().all(|(cell, (&digit, &clue))| {
            (1..=side).contains(&digit) && (clue == 0 || clue == digit) && is_new(cell, digit)
        })
}

/// Whether a result, as a line of JSON, holds a right answer.
pub fn accepts(result: &serde_json::Value) -> bool {
    let text = |name: &str| result[name].as_str().unwrap_or("?");
    match text("kind") {
        "sliding" => {
            replays(text("puzzle"), text("solution"), text("goal"))
                && result["length"] == text("solution").len()
        }
        _ => solves(text("puzzle"), text("solution")),
    }
}
