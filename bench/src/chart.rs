//! The ratios as a bar chart in SVG.

use crate::timing::Ratio;

// Lengths are in pixels.
const WIDTH: f64 = 640.0;
const HEADING: usize = 42;
const ROW: usize = 28;
/// Where the bars start. Their titles stand before it.
const LEFT: f64 = 250.0;
const LONGEST_BAR: f64 = 330.0;

pub fn draw(bars: &[Ratio]) -> String {
    let highest_ratio = bars.iter().map(|&(_, ratio)| ratio).fold(1.0, f64::max);
    let unit = LONGEST_BAR / highest_ratio;
    let height = ROW * (bars.len() + 2);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="24" font-weight="bold">Chamfer's speed, in times ANGLE's. The dark part is the peer's.</text>
"##
    );
    for (at, (title, ratio)) in bars.iter().enumerate() {
        let top = HEADING + ROW * at;
        let baseline = top + 14;
        let length = unit * ratio;
        let title = title.replace('&', "&amp;").replace('<', "&lt;");
        svg += &format!(
            r##"<text x="{}" y="{baseline}" text-anchor="end">{title}</text>
<rect x="{LEFT}" y="{top}" width="{length:.1}" height="20" fill="#5b9bd5"/>
<rect x="{LEFT}" y="{top}" width="{unit:.1}" height="20" fill="#1f3a56"/>
<text x="{:.1}" y="{baseline}">{ratio:.1}</text>
"##,
            LEFT - 10.0,
            LEFT + length + 6.0,
        );
    }
    svg + "</svg>\n"
}
