//! An outlook on one screen, the two sides abreast where they fit.

mod timeline;

use console::Style;

use super::layout::{self, Block, ChanceRow, RowGroup};
use super::{Figure, Outlook, SideOutlook, readings_as_settings};
use crate::games::Breakdown;
use crate::render::screen::{Screen, aligned, bar, width, wrapped};
use crate::text::escape::visible;

const GUTTER: usize = 2;
const NARROWEST_COLUMN: usize = 38;
const WIDEST_COLUMN: usize = 56;
/// A shorter bar tells nothing.
const SHORTEST_BAR: usize = 4;

type ScreenLines = Vec<String>;

/// How much is told of a war's first battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstBattle {
    InBrief,
    InFull,
}

/// `intro` holds the title, and then any lines to go under it.
pub(crate) fn render(
    outlook: &Outlook,
    intro: &[String],
    first_battle: FirstBattle,
    screen: Screen,
) -> String {
    let full = screen.width.min(2 * WIDEST_COLUMN + GUTTER);
    let page = Pen { room: full, colour: screen.style(), screen };
    let mut lines = Vec::new();
    for (index, text) in intro.iter().enumerate() {
        let style = if index == 0 { screen.style().bold() } else { screen.style().dim() };
        lines.extend(wrapped(&visible(text), full, &style));
    }
    lines.extend(page.text(&outlook.headline));
    lines.push(String::new());
    lines.extend(page.wins(outlook));
    lines.extend(page.blocks(&outlook.spread));

    let mut footer = format!("{} {}", outlook.method, readings_as_settings(&outlook.readings));
    if let Some(war) = &outlook.war {
        lines.push(String::new());
        lines.extend(timeline::lines(&war.timeline, full, screen));
        lines.extend(page.blocks(&layout::war(outlook)));
        lines.extend(page.sides(outlook, layout::side_in_war));
        lines.push(String::new());
    }
    if outlook.war.is_some() && first_battle == FirstBattle::InBrief {
        lines.extend(page.first_battle(outlook));
        footer += " Add --full for all of the first battle.";
    } else {
        lines.extend(page.blocks(&layout::battle(outlook)));
        lines.extend(
            page.sides(outlook, |side| layout::side_in_battle(side, outlook.war.is_some())),
        );
    }

    lines.push(String::new());
    lines.extend(wrapped(&visible(&footer), full, &screen.style().dim()));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Sets two columns of titled blocks side by side, so that those of one title are level.
fn abreast(
    mut left: &[(&str, ScreenLines)],
    mut right: &[(&str, ScreenLines)],
    half: usize,
) -> ScreenLines {
    /// Takes the next of `own`, unless its fellow comes later in `other`.
    fn next<'a>(
        own: &'a [(&str, ScreenLines)],
        other: &[(&str, ScreenLines)],
    ) -> Option<&'a ScreenLines> {
        let (title, lines) = own.first()?;
        other.iter().skip(1).all(|(later, _)| later != title).then_some(lines)
    }
    let mut lines = Vec::new();
    while !(left.is_empty() && right.is_empty()) {
        let pair = match [next(left, right), next(right, left)] {
            [None, None] => [left.first().map(|block| &block.1), None],
            pair => pair,
        };
        for row in 0..pair.iter().flatten().map(|block| block.len()).max().unwrap_or(0) {
            let [left, right] =
                pair.map(|block| block.and_then(|lines| lines.get(row)).map_or("", String::as_str));
            lines.push(format!("{left}{}{right}", " ".repeat(half + GUTTER - width(left))));
        }
        left = &left[usize::from(pair[0].is_some())..];
        right = &right[usize::from(pair[1].is_some())..];
    }
    lines
}

fn colour(side: usize, screen: Screen) -> Style {
    if side == 0 { screen.style().red() } else { screen.style().blue() }
}

/// Draws into a column of the screen.
struct Pen {
    room: usize,
    colour: Style,
    screen: Screen,
}

impl Pen {
    /// Who wins in the end.
    fn wins(&self, outlook: &Outlook) -> ScreenLines {
        let (contest, stake) = outlook.final_contest();
        let row = |label: String, chance: &Figure, style: Style| {
            let bar = style.apply_to(bar(chance.probability, self.room.saturating_sub(36)));
            vec![label, self.bold(&chance.shown), bar.to_string()]
        };
        let mut rows = vec![
            row(format!("Attacker wins{stake}"), &contest.attacker, colour(0, self.screen)),
            row(format!("Defender wins{stake}"), &contest.defender, colour(1, self.screen)),
        ];
        let neither = contest.possible_neither();
        rows.extend(
            neither.map(|end| row(end.label.clone(), &end.chance, self.screen.style().dim())),
        );
        aligned(&rows, "<><")
    }

    /// Who wins it, and with what.
    fn first_battle(&self, outlook: &Outlook) -> ScreenLines {
        let mut lines = self.blocks(layout::first_battle(outlook).as_slice());
        for SideOutlook { name, breakdowns, .. } in &outlook.sides {
            let total = |sum: &Breakdown| Some(format!("{} {}", sum.title, sum.total.as_ref()?));
            lines.extend(self.list(name, breakdowns.iter().filter_map(total)));
        }
        lines
    }

    /// Some `blocks` of each side under its name, abreast if they fit. Nothing if neither has any.
    fn sides(&self, outlook: &Outlook, blocks: impl Fn(&SideOutlook) -> Vec<Block>) -> ScreenLines {
        let (blocks, screen) = (outlook.sides.each_ref().map(blocks), self.screen);
        let sides = |room| {
            [0, 1].map(|side| {
                let pen = Self { room, colour: colour(side, screen), screen };
                pen.side(&outlook.sides[side], &blocks[side])
            })
        };
        let half = self.room.saturating_sub(GUTTER) / 2;
        let [left, right] = sides(half.max(NARROWEST_COLUMN));
        let mut drawn = left.iter().chain(&right).flat_map(|(_, lines)| lines);
        if half >= NARROWEST_COLUMN
            && blocks.iter().all(|own| !own.is_empty())
            && drawn.all(|line| width(line) <= half)
        {
            return abreast(&left, &right, half);
        }
        sides(self.room.min(WIDEST_COLUMN))
            .into_iter()
            .flatten()
            .flat_map(|block| block.1)
            .collect()
    }

    /// Its name, and then each of some blocks, by title.
    fn side<'a>(
        &self,
        SideOutlook { side, name, .. }: &SideOutlook,
        blocks: &'a [Block],
    ) -> Vec<(&'a str, ScreenLines)> {
        let title =
            if name.eq_ignore_ascii_case(side) { name.clone() } else { format!("{name} ({side})") };
        let mut banner = vec![String::new()];
        banner.extend(wrapped(&visible(&title), self.room, &self.colour.clone().bold()));
        let banner = (!blocks.is_empty()).then_some(("", banner));
        banner.into_iter().chain(blocks.iter().map(|it| (it.title(), self.block(it)))).collect()
    }

    fn blocks(&self, blocks: &[Block]) -> ScreenLines {
        blocks.iter().flat_map(|block| self.block(block)).collect()
    }

    fn block(&self, block: &Block) -> ScreenLines {
        match block {
            Block::Breakdown(breakdown) => self.breakdown(breakdown),
            Block::Chances { title, headings, groups } => self.chances(title, headings, groups),
            Block::Distribution { title, outcomes } => {
                let shares = outcomes.iter().map(|outcome| &outcome.share);
                self.list(title, shares.map(|one| format!("{} ({})", one.label, one.chance.shown)))
            }
        }
    }

    fn breakdown(&self, Breakdown { title, lines: items, total }: &Breakdown) -> ScreenLines {
        if total.is_none() && items.iter().all(|item| item.note.is_none()) {
            return self
                .list(title, items.iter().map(|item| format!("{} {}", item.label, item.amount)));
        }
        let (plain, total) = (self.screen.style(), total.as_deref().unwrap_or_default());
        let heading = visible(format!("{title}: {total}").trim_end()).into_owned();
        let mut lines = wrapped(&heading, self.room, &plain.clone().bold());
        let amounts = items.iter().map(|item| width(&item.amount)).max().unwrap_or(0);
        let room = self.room.saturating_sub(amounts + 3);
        for item in items {
            let mut text = wrapped(&visible(&item.label), room, &plain);
            let dim = plain.clone().dim();
            text.extend(item.note.iter().flat_map(|note| wrapped(&visible(note), room, &dim)));
            let amount = std::iter::once(&*item.amount).chain(std::iter::repeat(""));
            lines.extend(
                amount.zip(text).map(|(amount, text)| format!("  {amount:>amounts$} {text}")),
            );
        }
        lines
    }

    fn chances(&self, title: &str, headings: &[&str], groups: &[RowGroup]) -> ScreenLines {
        let table = |bars: usize| {
            let mut rows =
                vec![[title].iter().chain(headings).map(|text| self.bold(text)).collect()];
            for group in groups {
                let (room, plain) = (self.room.saturating_sub(1), self.screen.style());
                let names =
                    group.title.iter().flat_map(|text| wrapped(&visible(text), room, &plain));
                rows.extend(names.map(|line| vec![format!(" {line}")]));
                rows.extend(group.rows.iter().map(|row| self.cells(row, bars)));
            }
            rows
        };
        let alignments = format!("<{}<", ">".repeat(headings.len()));
        let figures = aligned(&table(0), &alignments).first().map_or(0, |line| width(line));
        aligned(&table(self.room.saturating_sub(figures + 1)), &alignments)
    }

    /// With a bar, if it has one and `bars` columns are enough.
    fn cells(&self, row: &ChanceRow, bars: usize) -> Vec<String> {
        if let [Some(only)] = &row.figures[..] {
            return vec![format!("  {}: {}", row.label, only.shown)];
        }
        let shown = |figure: &Option<Figure>| figure.as_ref().map_or("-", |it| &it.shown).into();
        let bar = row.bar.filter(|_| bars >= SHORTEST_BAR).map(|share| bar(share, bars));
        let bar = bar.map(|bar| self.colour.apply_to(bar).to_string());
        let figures = row.figures.iter().map(shown);
        [format!("  {}", row.label)].into_iter().chain(figures).chain(bar).collect()
    }

    fn list(&self, title: &str, items: impl Iterator<Item = String>) -> ScreenLines {
        self.text(&format!("{title}: {}", items.collect::<Vec<_>>().join(", ")))
    }

    fn text(&self, text: &str) -> ScreenLines {
        wrapped(&visible(text), self.room, &self.screen.style())
    }

    fn bold(&self, text: &str) -> String {
        self.screen.style().bold().apply_to(text).to_string()
    }
}
