use super::*;
use crate::node::Terms;

#[test]
fn wishes_that_agree_are_met_exactly() {
    let mut equations = Equations(vec![([0.0; 3], 0.0); 6]);
    equations.add(0, [1.0], 2.0, 1.0);
    equations.add(5, [1.0], 12.0, 1.0);
    for first in 0..4 {
        equations.add(first, [1.0, -2.0, 1.0], 0.0, 1.0);
    }
    for (found, expected) in equations.solve().into_iter().zip([2.0, 4.0, 6.0, 8.0, 10.0, 12.0]) {
        assert!((found - expected).abs() < 1e-9, "{found} for {expected}");
    }
}

#[test]
fn a_line_bends_gently_round_a_narrow_place() {
    let node = |index: usize| {
        let station = Station::over_gap(Vec3::X * 6.0 * index as f32, Vec3::X);
        let corridor = (if index == 30 { 5.0 } else { -10.0 }, 10.0);
        Node { corridor, ..Node::new(station, Terms::OPEN, 0.0) }
    };
    let mut nodes: Vec<_> = (0..60).map(node).collect();
    straighten(&mut nodes, 2);
    assert!(nodes[30].offset > 4.7 && nodes[1].offset == 0.0);
    let bend = |three: &[Node]| (three[0].offset - 2.0 * three[1].offset + three[2].offset).abs();
    assert!(nodes.windows(3).all(|three| bend(three) < 0.1));
}
