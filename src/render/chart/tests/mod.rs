mod sample;

use super::drawing::Text;
use super::*;
use crate::render::percent::Points;
use sample::{CROWDED, EASY, TestData};

const HOSTILE: &str = "<script>\"&'\n\x1b[2J\u{202e}龍 مرحبا\0";

fn exact(value: f64) -> PlottedValue {
    PlottedValue { value, interval: None }
}

fn words(plot: Plot) -> Vec<String> {
    EASY.chart(plot).drawing(Medium::File).texts().map(|text| text.words.clone()).collect()
}

/// The left, top, right and bottom of a text in the widest font allowed for.
fn extent(text: &Text) -> [f64; 4] {
    let (x, y) = (f64::from(text.baseline.0), f64::from(text.baseline.1));
    let width = text.font.width(&text.words);
    let (before, after) = (width * text.anchor.lead(), width * (1.0 - text.anchor.lead()));
    let (above, below) = (text.font.size * 0.76, text.font.size * 0.24);
    if text.upright {
        [x - above, y - after, x + below, y + before]
    } else {
        [x - before, y - above, x + after, y + below]
    }
}

/// None of it is clipped, or overlaps any other.
fn assert_all_text_is_legible(drawing: &Drawing) {
    let (width, height) = (f64::from(drawing.size.0), f64::from(drawing.size.1));
    let boxes: Vec<_> = drawing.texts().map(|text| (&text.words, extent(text))).collect();
    for (index, (words, a)) in boxes.iter().enumerate() {
        assert!(
            a[0] >= 0.0 && a[1] >= 0.0 && a[2] <= width && a[3] <= height,
            "{words} in {width}"
        );
        for (other, b) in &boxes[..index] {
            let apart = a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
            assert!(apart, "{words:?} at {a:?} overlaps {other:?} at {b:?}");
        }
    }
}

#[test]
fn no_text_is_clipped_or_overlaps() {
    let counts = [0, 1, 2, 5, 13, 21, 40, 65, 200];
    let samples = counts.map(|count| [EASY, CROWDED].map(|sample| TestData { count, ..sample }));
    let charts = samples.into_iter().flatten().flat_map(TestData::gallery);
    let media = [Medium::File, Medium::Page, Medium::Phone];
    for drawing in charts.flat_map(|chart| media.map(|medium| chart.drawing(medium))) {
        assert_all_text_is_legible(&drawing);
    }
}

#[test]
fn hostile_names_stay_text() {
    for chart in (TestData { count: 2, name: |_, _| HOSTILE.into(), ..EASY }).gallery() {
        let svg = chart.svg(Medium::File);
        assert!(svg.contains("<title>&lt;script&gt;&quot;&amp;"));
        assert!(!svg.contains("<script") && !svg.contains(['\x1b', '\0', '\u{202e}']));
        #[cfg(feature = "cli")]
        assert!(chart.files().unwrap().png.starts_with(b"\x89PNG"));
    }
}

#[test]
fn senseless_values_still_draw() {
    let values: [fn(f64) -> f64; 4] = [|_| f64::NAN, |_| f64::INFINITY, |p| -1e300 * p, |_| 0.0];
    for chart in values.into_iter().flat_map(|value| TestData { count: 3, value, ..EASY }.gallery())
    {
        assert!(chart.svg(Medium::File).ends_with("</svg>\n"));
        #[cfg(feature = "cli")]
        assert!(chart.files().is_ok());
    }
}

#[cfg(feature = "cli")]
#[test]
fn charts_are_the_same_on_any_thread() {
    let chart = EASY.chart(Plot::Lines(EASY.lines(EASY.troops(), 2)));
    let render = || chart.files().unwrap();
    assert!(std::thread::scope(|scope| scope.spawn(render).join().unwrap()) == render());
}

#[cfg(feature = "cli")]
#[test]
fn a_bar_is_as_long_in_the_png_as_its_value() {
    let bars = [(Colour::ATTACKER, 0.75), (Colour::DEFENDER, 0.25)];
    let bars = bars.map(|(colour, p)| Bar::whole("Side", colour, exact(p))).into();
    let file = EASY.chart(Plot::Bars(Bars { x_name: String::new(), bars })).files().unwrap().png;
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgb).unwrap();
    let area = |colour: [u8; 3]| rgb.chunks(3).filter(|dot| *dot == colour).count() as f64;
    assert!((area([0xE0, 0x7B, 0x12]) / area([0, 0x67, 0xA5]) - 3.0).abs() < 0.02);
}

#[test]
fn equal_odds_get_equal_figures() {
    let bars = vec![Bar::whole("Side", Colour::NEUTRAL, exact(1.0 / 3.0)); 3];
    let shown = words(Plot::Bars(Bars { x_name: String::new(), bars }));
    assert_eq!(shown.iter().filter(|figure| *figure == "33.33%").count(), 3);
}

#[test]
fn a_tornado_ranks_by_size_with_noise_last() {
    let changes =
        [(0.01, 0.001), (0.2, 0.3), (-0.05, 0.001)].map(|(value, half_width)| TornadoBar {
            label: String::new(),
            points: Points::simulated(value, half_width),
            note: String::new(),
        });
    let shown = words(Plot::Tornado(Tornado { changes: changes.into(), ..EASY.tornado() }));
    assert!(
        shown.windows(3).any(|rows| rows == ["-5.0 ±0.1 pts", "+1.0 ±0.1 pts", "within noise"])
    );
}

#[test]
fn a_chart_says_what_it_leaves_out() {
    let shown = words(Plot::Panels(Panels::Heatmaps(
        EASY.panels(40, EASY.heatmap(Scale::Risk("Win 1".into()))),
    )));
    assert!(shown.contains(&"Only the first 36 of 40 panels are shown.".into()));
    assert_eq!(shown.iter().filter(|words| *words == "Win 1").count(), 1, "one legend");
}

#[test]
fn every_ramp_keeps_its_order_in_grey() {
    let steps = || (0..=20).map(|step| f64::from(step) / 20.0);
    assert!(
        steps().map(|at| Colour::favour(2.0 * at - 1.0).lightness()).is_sorted_by(|a, b| a < b)
    );
    assert!(steps().map(|at| Colour::severity_at(at).lightness()).is_sorted_by(|a, b| a > b));
}

#[test]
fn long_names_are_shown_whole_in_every_medium() {
    let charts = TestData { count: 5, ..CROWDED }.gallery();
    let bars = &charts[charts.len() - 1];
    for medium in [Medium::File, Medium::Page, Medium::Phone] {
        assert!(!bars.svg(medium).contains('…'), "{medium:?}");
    }
}

#[test]
fn a_tall_chart_is_cut_into_pages_that_leave_nothing_out() {
    let drawing = CROWDED.gallery().pop().unwrap().drawing(Medium::Page);
    let pieces = drawing.pieces(WHOLE_HEIGHT, PIECE_HEIGHT);
    assert!(pieces.len() > 1 && pieces.iter().all(|rows| rows.len() as f64 <= 2.0 * WHOLE_HEIGHT));
    assert!(pieces.windows(2).all(|pair| pair[0].end == pair[1].start));
    assert_eq!((pieces[0].start, pieces[pieces.len() - 1].end), (0, drawing.size.1.cast_signed()));
}

#[test]
fn a_heatmap_that_fits_on_a_page_is_never_cut() {
    let map = TestData { count: 12, ..EASY }.heatmap(Scale::Risk("Dead".into()));
    let pieces = |plot| EASY.chart(plot).printable_svg().matches("<svg").count();
    assert_eq!(pieces(Plot::Heatmap(map.clone())), 1);
    // Two panels stand side by side, so six make three rows.
    assert_eq!(pieces(Plot::Panels(Panels::Heatmaps(EASY.panels(6, map)))), 3);
}

#[test]
fn a_figure_is_never_cut() {
    let wide = PlottedValue { value: 0.7402, interval: Some((0.74, 0.7404)) };
    for (estimate, figure) in [(wide, "74.02% ±0.02"), (exact(0.0), "impossible")] {
        for (columns, medium) in (1..=6).flat_map(|n| [(n, Medium::Page), (n, Medium::Phone)]) {
            let part = |n| BarPart { name: format!("Part {n}"), colour: Colour::GAIN, estimate };
            let bar =
                Bar { label: (CROWDED.name)("Ser", 1), parts: (0..columns).map(part).collect() };
            let bars = Plot::Bars(Bars { x_name: String::new(), bars: vec![bar; 2] });
            let drawing = EASY.chart(bars).drawing(medium);
            assert_eq!(drawing.texts().filter(|text| text.words == figure).count(), 2 * columns);
            assert_all_text_is_legible(&drawing);
        }
    }
    let payoffs = Matrix { cells: vec![(1e9, false)], ..TestData { count: 1, ..EASY }.matrix() };
    assert!(EASY.chart(Plot::Matrix(payoffs)).svg(Medium::Phone).contains(">-1,000,000,000<"));
}

#[test]
fn a_heatmaps_line_is_explained_if_it_has_one() {
    let is_explained = |leads: Vec<f64>| {
        let map = TestData { count: 2, ..EASY }.heatmap(Scale::Favour(leads));
        words(Plot::Heatmap(map)).iter().any(|words| words.starts_with("The edge of the cells"))
    };
    assert!(is_explained(vec![-0.5, 0.5, -0.5, 0.5]));
    assert!(!is_explained(vec![-0.5, 1e-17, -0.5, 0.0]));
}
