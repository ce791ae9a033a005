//! An outlook on one screen, the two sides abreast where they fit.

use console::Style;

use super::prospects::{Character, Defeat};
use super::{Contest, Figure, Outlook, Prospects, Risk, Share, readings_in_brief};
use crate::games::Breakdown;
use crate::render::screen::{Screen, aligned, bar, width, wrapped};
use crate::text::escape::visible;

const GUTTER: usize = 2;
const NARROWEST_COLUMN: usize = 38;
const WIDEST_COLUMN: usize = 56;

/// Lines of text that belong together.
type Block = Vec<String>;

/// `intro` holds the title, and then any lines to go under it.
pub(crate) fn render(outlook: &Outlook, intro: &[String], screen: Screen) -> String {
    let full = screen.width.min(2 * WIDEST_COLUMN + GUTTER);
    let mut lines = Vec::new();
    for (place, text) in intro.iter().enumerate() {
        let style = if place == 0 { screen.style().bold() } else { screen.style().dim() };
        lines.extend(wrapped(&visible(text), full, &style));
    }
    lines.extend(wrapped(&visible(&outlook.headline), full, &screen.style()));
    lines.push(String::new());
    lines.extend(results(outlook, full, screen));

    let columns = |room| [0, 1].map(|side| Column::new(outlook, side, room, screen).blocks());
    let half = full.saturating_sub(GUTTER) / 2;
    let [left, right] = columns(half.max(NARROWEST_COLUMN));
    if half >= NARROWEST_COLUMN
        && left.iter().chain(&right).flatten().all(|line| width(line) <= half)
    {
        lines.extend(left.iter().zip(&right).flat_map(|(left, right)| abreast(left, right, half)));
    } else {
        lines.extend(columns(full.min(WIDEST_COLUMN)).into_iter().flatten().flatten());
    }

    lines.push(String::new());
    let footer = format!("{} {}", outlook.method, readings_in_brief(&outlook.readings));
    lines.extend(wrapped(&footer, full, &screen.style().dim()));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

fn abreast(left: &Block, right: &Block, half: usize) -> Block {
    let line = |row| {
        let [left, right] = [left, right].map(|block| block.get(row).map_or("", String::as_str));
        format!("{left}{}{right}", " ".repeat(half + GUTTER - width(left)))
    };
    (0..left.len().max(right.len())).map(line).collect()
}

fn colour(side: usize, screen: Screen) -> Style {
    if side == 0 { screen.style().red() } else { screen.style().blue() }
}

/// Who wins, and whatever else belongs to neither side.
fn results(outlook: &Outlook, room: usize, screen: Screen) -> Block {
    let bars = |contest: &Contest, stake: &str| {
        let row = |label: String, chance: &Figure, style: Style| {
            let bar = bar(chance.probability, room.saturating_sub(36));
            vec![
                label,
                screen.style().bold().apply_to(&chance.shown).to_string(),
                style.apply_to(bar).to_string(),
            ]
        };
        let mut rows = vec![
            row(format!("Attacker wins{stake}"), &contest.attacker, colour(0, screen)),
            row(format!("Defender wins{stake}"), &contest.defender, colour(1, screen)),
        ];
        rows.extend(
            contest
                .possible_neither()
                .map(|end| row(end.label.clone(), &end.chance, screen.style().dim())),
        );
        aligned(&rows, "<><")
    };
    let mut sentences = Vec::new();
    let mut lines = match &outlook.war {
        None => bars(&outlook.battle, ""),
        Some(war) => {
            let Contest { attacker, defender, .. } = &outlook.battle;
            let draw = outlook
                .battle
                .possible_neither()
                .map(|draw| format!(", draw {}", draw.chance.shown));
            sentences.push(format!("Battles in the war: {}", listed(&war.lengths)));
            sentences.push(format!(
                "First battle: attacker {}, defender {}{}",
                attacker.shown,
                defender.shown,
                draw.unwrap_or_default()
            ));
            bars(&war.result, " the war")
        }
    };
    let battle = if outlook.war.is_some() { "first battle" } else { "battle" };
    sentences.extend(
        outlook
            .refought
            .iter()
            .map(|chance| format!("The {battle} is begun again: {}", chance.shown)),
    );
    if !outlook.margins.is_empty() {
        let margins = listed(outlook.margins.iter().map(|margin| &margin.share));
        sentences.push(format!("Attacker's VP margin: {margins}"));
    }
    lines.extend(sentences.iter().flat_map(|text| wrapped(text, room, &screen.style())));
    lines
}

fn listed<'a>(shares: impl IntoIterator<Item = &'a Share>) -> String {
    let item = |share: &Share| format!("{} ({})", share.label, share.chance.shown);
    shares.into_iter().map(item).collect::<Vec<_>>().join(", ")
}

/// One side's half of the screen.
struct Column<'a> {
    side: &'a Prospects,
    is_war: bool,
    room: usize,
    colour: Style,
    screen: Screen,
}

impl<'a> Column<'a> {
    fn new(outlook: &'a Outlook, side: usize, room: usize, screen: Screen) -> Self {
        let (is_war, colour) = (outlook.war.is_some(), colour(side, screen));
        Self { side: &outlook.sides[side], is_war, room, colour, screen }
    }

    /// The same number of blocks for both sides, so that like stands beside like.
    fn blocks(&self) -> Vec<Block> {
        let Prospects { side, name, .. } = self.side;
        let title =
            if name.eq_ignore_ascii_case(side) { name.clone() } else { format!("{name} ({side})") };
        let mut banner = vec![String::new()];
        banner.extend(wrapped(&visible(&title), self.room, &self.colour.clone().bold()));
        let mut blocks = vec![banner];
        blocks.extend(self.side.breakdowns.iter().map(|breakdown| self.breakdown(breakdown)));
        let (first, last) =
            if self.is_war { ("Battle 1", "War's end") } else { ("Fighters", "Risks") };
        blocks.extend([
            self.defeats(),
            self.risks(last, &self.side.characters),
            self.risks(first, &self.side.fighters),
            self.dragons(),
        ]);
        blocks
    }

    fn breakdown(&self, breakdown: &Breakdown) -> Block {
        let (plain, bold) = (self.screen.style(), self.screen.style().bold());
        let Some(total) = &breakdown.total else {
            let items: Vec<_> = breakdown
                .lines
                .iter()
                .map(|line| format!("{} {}", line.label, line.amount))
                .collect();
            return wrapped(
                &format!("{}: {}", breakdown.title, items.join(", ")),
                self.room,
                &plain,
            );
        };
        let mut lines = wrapped(&format!("{}: {total}", breakdown.title), self.room, &bold);
        let amounts = breakdown.lines.iter().map(|line| width(&line.amount)).max().unwrap_or(0);
        let room = self.room.saturating_sub(amounts + 3);
        for line in &breakdown.lines {
            let mut text = wrapped(&visible(&line.label), room, &plain);
            text.extend(
                line.note
                    .iter()
                    .flat_map(|note| wrapped(&visible(note), room, &plain.clone().dim())),
            );
            let amount = std::iter::once(&*line.amount).chain(std::iter::repeat(""));
            lines.extend(
                amount.zip(text).map(|(amount, text)| format!("  {amount:>amounts$} {text}")),
            );
        }
        lines
    }

    fn defeats(&self) -> Block {
        let row = |defeat: &Defeat| {
            let bar = bar(defeat.if_lost.probability, self.room.saturating_sub(33).max(5));
            vec![
                format!("  {}", defeat.label),
                defeat.overall.shown.clone(),
                defeat.if_lost.shown.clone(),
                self.colour.apply_to(bar).to_string(),
            ]
        };
        let never = |defeat: &Defeat| defeat.overall.probability == 0.0;
        let runs = [&self.side.tiers, &self.side.rally]
            .into_iter()
            .flat_map(|defeats| defeats.chunk_by(|a, b| never(a) && never(b)));
        let rows = runs.map(|run| match run {
            [first, .., last] => {
                vec![format!("  {} to {}: {}", first.label, last.label, last.overall.shown)]
            }
            _ if never(&run[0]) => vec![format!("  {}: {}", run[0].label, run[0].overall.shown)],
            _ => row(&run[0]),
        });
        let title = if self.is_war { "Battle 1" } else { "Defeat" };
        self.table(&[title, "overall", "if lost", ""], rows.collect(), "<>><")
    }

    fn risks(&self, title: &str, characters: &[Character]) -> Block {
        let row = |risk: &Risk| {
            let given = [&risk.if_won, &risk.if_lost]
                .map(|given| given.as_ref().map_or("-", |figure| &figure.shown));
            vec![
                format!("  {}", risk.fate),
                risk.overall.shown.clone(),
                given[0].into(),
                given[1].into(),
            ]
        };
        let rows_of = |character: &Character| character.risks.iter().map(row).collect::<Vec<_>>();
        let mut rows = Vec::new();
        for alike in characters.chunk_by(|a, b| rows_of(a) == rows_of(b)) {
            let names: Vec<_> = alike.iter().map(|character| visible(&character.name)).collect();
            let each = if alike.len() > 1 { " (each)" } else { "" };
            let names = wrapped(
                &(names.join(", ") + each),
                self.room.saturating_sub(1),
                &self.screen.style(),
            );
            rows.extend(names.into_iter().map(|line| vec![format!(" {line}")]));
            rows.extend(rows_of(&alike[0]));
        }
        self.table(&[title, "overall", "if won", "if lost"], rows, "<>>>")
    }

    fn dragons(&self) -> Block {
        match &self.side.dragons_wounded[..] {
            [] => Block::new(),
            shares => {
                let when = if self.is_war { " in battle 1" } else { "" };
                wrapped(
                    &format!("Dragons wounded{when}: {}", listed(shares)),
                    self.room,
                    &self.screen.style(),
                )
            }
        }
    }

    fn table(&self, headings: &[&str], mut rows: Vec<Vec<String>>, alignments: &str) -> Block {
        if rows.is_empty() {
            return Block::new();
        }
        let bold = self.screen.style().bold();
        rows.insert(0, headings.iter().map(|heading| bold.apply_to(heading).to_string()).collect());
        aligned(&rows, alignments)
    }
}
