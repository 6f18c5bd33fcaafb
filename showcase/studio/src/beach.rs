//! The half-pipe's picture: a ramp on a beach at sunset, with a crowd behind it.
//!
//! Shapes are measured in hires pixels, and painted in multicolour ones.

use std::f64::consts::{FRAC_PI_2, PI};

use crate::Assets;
use crate::bitmap::{
    self, BLACK, BLUE, BROWN, CYAN, DARK_GREY, GREEN, GREY, LIGHT_BLUE, LIGHT_GREEN, LIGHT_GREY,
    ORANGE, PINK, PURPLE, RED, WHITE, YELLOW,
};
use crate::canvas::{CLEAR, Canvas, Sheet, noise, places, shade};
use crate::ramp::{HALF_FLAT, LIP, MIDDLE, RADIUS};

const HORIZON: f64 = 84.0;
const SUN: (f64, f64, f64) = (MIDDLE, 73.0, 29.0);
const FIRST_CROWD_ROW: i32 = 13;
const LAST_CROWD_ROW: i32 = 17;

/// How much larger the ramp's two ends look than the skater's line.
const NEAR: f64 = 1.18;
const FAR: f64 = 0.72;
const DECK_WIDTH: f64 = 46.0;

fn sky(x: i32, y: i32) -> u8 {
    let (across, down) = (f64::from(x * 2 + 1), f64::from(y));
    let from_sun = ((across - SUN.0) * 0.94).hypot(down - SUN.1);
    let clouds = [
        (88.0, 40.0, 46.0),
        (112.0, 45.0, 30.0),
        (236.0, 27.0, 40.0),
        (206.0, 57.0, 44.0),
        (226.0, 53.0, 24.0),
        (96.0, 68.0, 30.0),
    ];
    for (middle, base, reach) in clouds {
        let thickness =
            5.0 * (1.0 - ((across - middle) / reach).powi(2)) + (across / 5.0).sin() * 0.8;
        if (0.0..thickness).contains(&(base - down)) {
            let (lit, body) = if base < 48.0 {
                (PINK, BLUE)
            } else {
                (YELLOW, PURPLE)
            };
            return if base - down < 1.5 { lit } else { body };
        }
    }
    let is_slit = y > 62 && y % 5 < 1 + (y - 62) / 14;
    if from_sun < SUN.2 && !is_slit {
        return shade(&[WHITE, YELLOW, YELLOW], (down - 46.0) / 26.0, x, y);
    }
    if y < 26 && noise(x, y) < 0.006 {
        return WHITE;
    }
    let glow = (down - 8.0) / 92.0 + (0.22 - from_sun / 520.0).max(0.0);
    shade(&[BLUE, BLUE, PURPLE, PURPLE, PINK, PINK], glow * 1.1, x, y)
}

fn sea(x: i32, y: i32) -> u8 {
    let depth = f64::from(y) - HORIZON;
    let ripple = noise((x + y * 7) / (3 + depth as i32 / 5), y);
    let from_path = (f64::from(x * 2) - SUN.0).abs() / (24.0 + depth);
    match y {
        _ if depth < 1.0 && from_path > 1.0 => LIGHT_BLUE,
        101.. => shade(
            &[WHITE, CYAN, ORANGE, BROWN],
            (depth - 17.0) / 3.0 + ripple * 0.3,
            x,
            y,
        ),
        _ if y % 2 == 0 && from_path < ripple * 0.9 + 0.2 => YELLOW,
        _ if from_path < ripple * 1.2 => PINK,
        _ if ripple < 0.1 + depth / 60.0 => LIGHT_BLUE,
        _ => BLUE,
    }
}

fn backdrop(x: i32, y: i32) -> u8 {
    let across = f64::from(x * 2);
    let headland = (13.0 - (across - 20.0).abs() / 6.0).max(9.0 - (across - 305.0).abs() / 7.0)
        + (across / 7.0).sin();
    match f64::from(y) {
        ..8.0 => BLACK,
        down if down < HORIZON - headland.max(0.0) => sky(x, y),
        ..HORIZON => BLUE,
        _ if y < FIRST_CROWD_ROW * 8 => sea(x, y),
        _ if y < LAST_CROWD_ROW * 8 + 8 => BLACK,
        _ => shade(
            &[BLACK, BROWN],
            f64::from(y - LAST_CROWD_ROW * 8 - 7) / 6.0,
            x,
            y,
        ),
    }
}

fn dab(picture: &mut Canvas, (x, y): (f64, f64), radius: f64) {
    for (right, down) in places(5, 9) {
        let (column, line) = (x as i32 / 2 + right - 2, y as i32 + down - 4);
        if (f64::from(column * 2 + 1) - x).hypot(f64::from(line) - y) < radius {
            picture.set(column, line, BLACK);
        }
    }
}

fn palm(picture: &mut Canvas, foot: f64, crown: (f64, f64)) {
    let parts = (0..=60).map(|step| f64::from(step) / 60.0);
    for part in parts.clone() {
        dab(
            picture,
            (
                foot + (crown.0 - foot) * part * part,
                106.0 + (crown.1 - 106.0) * part,
            ),
            2.8 - part,
        );
    }
    for angle in [-0.35, 0.2, 0.8, 1.35, 1.9, 2.45, 2.95, 3.5f64] {
        for part in parts.clone() {
            let x = crown.0 + angle.cos() * 25.0 * part;
            let y = crown.1 - angle.sin() * 22.0 * part + 13.0 * part * part;
            let leaflets = if x as i32 / 2 % 2 == 0 { 3.0 } else { 1.0 };
            for droop in [0.0, 0.5, 1.0] {
                dab(picture, (x, y + droop * leaflets * (part * PI).sin()), 1.2);
            }
        }
    }
}

/// How far a place is inside the ramp's cross-section, from its riding surface or its deck.
fn depth_in_ramp(out: f64, down: f64) -> f64 {
    let curve = (out - HALF_FLAT).max(0.0).hypot(down - LIP) - RADIUS;
    curve
        .min(down - LIP)
        .min(HALF_FLAT + RADIUS + DECK_WIDTH - out)
}

/// The near end: a rim, and the timbers under it.
fn framework(out: f64, down: f64, x: i32, y: i32) -> u8 {
    let brace = |slope: f64| ((out - 108.0) * slope + down - LIP - 4.0).rem_euclid(32.0) < 2.6;
    match depth_in_ramp(out, down) {
        ..1.3 => WHITE,
        ..4.0 => RED,
        ..5.2 => BLACK,
        _ if (out - 108.0).rem_euclid(24.0) < 3.4 => ORANGE,
        _ if (down - LIP - 4.0).rem_euclid(32.0) < 2.6 => ORANGE,
        _ if brace(4.0 / 3.0) || brace(-4.0 / 3.0) => BROWN,
        _ => shade(&[BLACK, BLUE], (down - LIP) / 110.0, x, y),
    }
}

fn riding_surface(out: f64, down: f64, scale: f64, x: i32, y: i32) -> u8 {
    let angle = (out - HALF_FLAT).max(0.0).atan2(down - LIP);
    let along = out.min(HALF_FLAT) + angle * RADIUS;
    let emblem = (along / 30.0).hypot((scale - 0.93) / 0.15);
    let from_lip = (FRAC_PI_2 - angle) * RADIUS;
    if scale < FAR + 0.018 {
        return WHITE;
    }
    if from_lip < 4.0 {
        return BLACK;
    }
    if (10.0..17.0).contains(&from_lip) || (0.78..1.0).contains(&emblem) || emblem < 0.4 {
        return RED;
    }
    // Seams keep away from the emblem and the rim, where a cell has no colour to spare.
    let has_seams = along > 34.0 && scale < NEAR - 0.09;
    let is_seam = has_seams && (along + 12.0).rem_euclid(24.0) < 1.9 / scale;
    let light = 0.5 + 0.36 * angle.cos() - (scale - FAR) * 0.35 - if is_seam { 0.3 } else { 0.0 };
    shade(&[BLUE, LIGHT_BLUE, LIGHT_BLUE, CYAN, CYAN], light, x, y)
}

/// Follows the line of sight from the near end to the far one, until it meets the ramp.
fn ramp(x: i32, y: i32) -> u8 {
    let unprojected = |scale: f64| {
        (
            (f64::from(x * 2 + 1) - MIDDLE).abs() / scale,
            HORIZON + (f64::from(y) - HORIZON) / scale,
        )
    };
    let scales = (0..=150).map(|step| NEAR + (FAR - NEAR) * f64::from(step) / 150.0);
    let mut sight = scales.map(|scale| (scale, unprojected(scale))).enumerate();
    match sight.find(|&(_, (_, (out, down)))| depth_in_ramp(out, down) >= 0.0) {
        None => CLEAR,
        Some((0, (_, (out, down)))) => framework(out, down, x, y),
        Some((_, (scale, (out, down)))) if down < LIP + 0.4 => match out - HALF_FLAT - RADIUS {
            ..5.0 => WHITE,
            _ if (scale * 14.0).fract() < 0.3 => GREY,
            _ => LIGHT_GREY,
        },
        Some((_, (scale, (out, down)))) => riding_surface(out, down, scale, x, y),
    }
}

fn spectator(sheet: &Sheet, column: i32, row: i32, mood: &str) -> Canvas {
    let pick = |salt: i32, choices: &[u8]| {
        choices[(noise(column + salt * 40, row) * choices.len() as f64) as usize]
    };
    let drawing = sheet.get(&format!("{mood}{}", pick(0, &[0, 0, 1, 1, 2])));
    drawing.map(|pixel| match pixel {
        b's' => pick(1, &[PINK, PINK, ORANGE]),
        b'o' => pick(2, &[RED, GREEN, BLUE, PURPLE, LIGHT_BLUE, GREY, WHITE]),
        b'h' => pick(3, &[BROWN, YELLOW, DARK_GREY, RED]),
        b'f' => pick(4, &[YELLOW, LIGHT_GREEN, LIGHT_GREY]),
        _ => BLACK,
    })
}

pub fn draw(assets: &mut Assets) {
    let mut scene = Canvas::paint(160, 200, backdrop);
    palm(&mut scene, 6.0, (17.0, 44.0));
    palm(&mut scene, 316.0, (301.0, 36.0));
    palm(&mut scene, 304.0, (312.0, 66.0));
    let ramp = Canvas::paint(160, 200, |x, y| {
        if y < FIRST_CROWD_ROW * 8 {
            CLEAR
        } else {
            ramp(x, y)
        }
    });
    scene.stamp(0, 0, &ramp);

    let sheet = Sheet::parse(include_str!("../../art/crowd.txt"));
    let [calm, cheering] = ["calm", "cheering"].map(|mood| {
        let mut picture = scene.clone();
        for (column, row) in
            places(40, LAST_CROWD_ROW + 1).filter(|&(_, row)| row >= FIRST_CROWD_ROW)
        {
            if ramp
                .cut(column * 4, row * 8, 4, 8)
                .pixels
                .iter()
                .all(|&it| it == CLEAR)
            {
                picture.stamp(column * 4, row * 8, &spectator(&sheet, column, row, mood));
            }
        }
        picture
    });
    bitmap::add(assets, &calm, &cheering);
}
