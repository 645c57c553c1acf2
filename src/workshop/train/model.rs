//! The network in floating point, and its gradient descent by RMSProp.

use crate::engine::ROW_OF_ATTACK;
use crate::engine::training::{BIAS_INPUT, HIDDEN, INPUTS, Network, OUTPUT_DIVISOR};
use crate::rng::SeededRng;

/// A hidden unit's weights are multiplied by this when they are rounded to integers.
const HIDDEN_SCALE: f32 = 512.0;
/// The same for the output's weights, so that a row comes to [`ROW_OF_ATTACK`].
const OUTPUT_SCALE: f32 = (ROW_OF_ATTACK * OUTPUT_DIVISOR) as f32 / HIDDEN_SCALE;
/// The first units start far above 0, so they are linear. The others are kept centred on 0, since
/// most would otherwise drift until they were always on or always off.
const LINEAR_UNITS: usize = 2;
/// The weight of each sample in the running means that centre the units.
const MEAN_RATE: f32 = 2e-4;
/// Each batch moves a unit back by this share of its mean.
const CENTRING_RATE: f32 = 0.02;
/// How much the error that a whole group shares counts. Most of it is luck.
const SHARED_ERROR_WEIGHT: f32 = 0.2;
/// Values are noisier near a top-out, so a group counts for less for each time that its value is
/// this many rows below the mean.
const DANGER_STEP: f32 = 2.0;
/// The weight of each batch in the running mean of a squared gradient.
const VARIANCE_RATE: f32 = 0.002;
/// A gradient that is much smaller than this moves its weight by less than a full step.
const EPSILON: f32 = 0.25;
const WEIGHT_DECAY: f32 = 0.015;

type Row = [f32; HIDDEN];

/// A board as the network's active inputs, and the value in rows that it should have.
pub struct Sample {
    pub inputs: Vec<u16>,
    pub target: f32,
}

/// Samples whose targets were found with the same luck.
pub type Group = Vec<Sample>;

/// Each table has a row for each input, and then one for the output.
pub struct Model {
    weights: Vec<Row>,
    gradient: Vec<Row>,
    mean_squared_gradient: Vec<Row>,
    /// The running mean of each hidden unit, before negative values are cut off.
    mean_hidden: Row,
    /// The running mean of the gradient at each hidden unit.
    mean_hidden_gradient: Row,
}

impl Model {
    pub fn random(rng: &mut SeededRng) -> Self {
        let mut weights = vec![[0.25; HIDDEN]; INPUTS + 1];
        for row in &mut weights {
            row[LINEAR_UNITS..].fill_with(|| (rng.below(2_001) as f32 - 1_000.0) * 5e-5);
        }
        for (unit, weight) in weights[INPUTS].iter_mut().enumerate() {
            let size = if unit < LINEAR_UNITS { 1.5 } else { 0.3 };
            *weight = if unit % 2 == 0 { size } else { -size };
        }
        Self {
            weights,
            gradient: vec![[0.0; HIDDEN]; INPUTS + 1],
            mean_squared_gradient: vec![[6.0; HIDDEN]; INPUTS + 1],
            mean_hidden: [0.0; HIDDEN],
            mean_hidden_gradient: [0.0; HIDDEN],
        }
    }

    /// The model with its weights rounded, as the search uses it.
    pub fn to_network(&self) -> Box<Network> {
        let mut network = Box::new(Network([0; 2 * HIDDEN * (INPUTS + 1)]));
        let (rows, _) = network.0.as_chunks_mut().0.as_chunks_mut::<HIDDEN>();
        for (index, (row, weights)) in rows.iter_mut().zip(&self.weights).enumerate() {
            let scale = if index == INPUTS {
                OUTPUT_SCALE
            } else {
                HIDDEN_SCALE
            };
            for (bytes, &weight) in row.iter_mut().zip(weights) {
                *bytes = ((weight * scale + 0.5_f32.copysign(weight)) as i16).to_le_bytes();
            }
        }
        network
    }

    /// The value of a board, in rows of attack.
    pub fn value(&self, inputs: &[u16]) -> f32 {
        self.output(&self.hidden(inputs))
    }

    fn hidden(&self, inputs: &[u16]) -> Row {
        let mut hidden = [0.0; HIDDEN];
        for &input in inputs {
            add_to(&mut hidden, &self.weights[usize::from(input)]);
        }
        hidden
    }

    fn output(&self, hidden: &Row) -> f32 {
        let terms = hidden.iter().zip(&self.weights[INPUTS]);
        terms.map(|(unit, weight)| unit.max(0.0) * weight).sum()
    }

    /// Adds the gradient of a group's squared errors to the batch. `mean_value` is the value of an
    /// average board.
    pub fn add_gradient(&mut self, group: &Group, mean_value: f32) {
        let hidden: Vec<_> = group
            .iter()
            .map(|sample| self.hidden(&sample.inputs))
            .collect();
        let values: Vec<_> = hidden.iter().map(|hidden| self.output(hidden)).collect();
        let count = group.len() as f32;
        let value = values.iter().sum::<f32>() / count;
        let shared_error = value - group.iter().map(|sample| sample.target).sum::<f32>() / count;
        let weight = DANGER_STEP / (mean_value - value).max(DANGER_STEP);
        for (index, sample) in group.iter().enumerate() {
            let error = values[index] - sample.target - (1.0 - SHARED_ERROR_WEIGHT) * shared_error;
            self.backpropagate(&sample.inputs, &hidden[index], weight * error);
        }
    }

    fn backpropagate(&mut self, inputs: &[u16], hidden: &Row, error: f32) {
        let mut gradient = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            self.gradient[INPUTS][unit] += error * hidden[unit].max(0.0);
            gradient[unit] = error * self.weights[INPUTS][unit] * f32::from(hidden[unit] > 0.0);
        }
        for unit in LINEAR_UNITS..HIDDEN {
            let mean_gradient = &mut self.mean_hidden_gradient[unit];
            *mean_gradient += MEAN_RATE * (gradient[unit] - *mean_gradient);
            gradient[unit] -= *mean_gradient;
            self.mean_hidden[unit] += MEAN_RATE * (hidden[unit] - self.mean_hidden[unit]);
        }
        for &input in inputs {
            add_to(&mut self.gradient[usize::from(input)], &gradient);
        }
    }

    /// Moves the weights that the batch used against their gradient, and starts a new batch.
    pub fn descend(&mut self, learning_rate: f32) {
        let mut decay = [WEIGHT_DECAY; HIDDEN];
        decay[..LINEAR_UNITS].fill(0.0);
        for index in 0..=INPUTS {
            let gradient = std::mem::replace(&mut self.gradient[index], [0.0; HIDDEN]);
            if gradient == [0.0; HIDDEN] {
                continue;
            }
            let weights = &mut self.weights[index];
            let squares = &mut self.mean_squared_gradient[index];
            for unit in 0..HIDDEN {
                squares[unit] += VARIANCE_RATE * (gradient[unit].powi(2) - squares[unit]);
                let step = gradient[unit] / (squares[unit].sqrt() + EPSILON);
                weights[unit] -= learning_rate * (step + decay[unit] * weights[unit]);
            }
        }
        add_to(
            &mut self.weights[BIAS_INPUT],
            &self.mean_hidden.map(|mean| -CENTRING_RATE * mean),
        );
    }
}

#[inline]
fn add_to(sum: &mut Row, row: &Row) {
    for unit in 0..HIDDEN {
        sum[unit] += row[unit];
    }
}
