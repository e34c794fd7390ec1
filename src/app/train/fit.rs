//! Fits the network to labelled positions, epoch by epoch, and measures it on held-out games.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use indicatif::ProgressBar;

use super::model::{Model, Selection};
use super::optimiser::Optimiser;
use super::samples::{Sample, Samples};
use super::{check_weights_output, progress_bar, replace_file};
use crate::app::jobs::{job_rng, shuffle};
use crate::game::othello::Board;
use crate::game::{Game, Symmetry};
use crate::search::eval::{Inputs, ROWS, Weights};
use crate::search::kernel::{Cpu, Kernel, enter, with_kernel};
use crate::search::score::DISC;
use crate::support::Rng;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) seed: u64,
    pub(crate) epochs: u32,
    /// Scales every step. It falls in a straight line to zero by the end of the last epoch.
    pub(crate) rate: f32,
    /// See [`Samples::load`].
    pub(crate) carry: f32,
}

/// The mean absolute error in discs, for each ten empty squares.
#[derive(Debug, Default)]
pub(crate) struct Errors([(f64, u64); 6]);

impl Errors {
    #[inline(always)]
    fn add(&mut self, board: Board, discs: f32) {
        let (sum, count) = &mut self.0[(board.empty_count().saturating_sub(1) as usize / 10).min(5)];
        (*sum, *count) = (*sum + f64::from(discs.abs()), *count + 1);
    }

    pub(crate) fn mean(&self) -> f64 {
        let (sum, count) = self.0.iter().fold((0.0, 0), |total, band| (total.0 + band.0, total.1 + band.1));
        sum / count.max(1) as f64
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bands = self
            .0
            .map(|(sum, count)| if count == 0 { "-".into() } else { format!("{:.2}", sum / count as f64) });
        write!(f, "{:.3} ({})", self.mean(), bands.join(" "))
    }
}

/// Fits `start`, or a new network, to the games in `paths`, and writes it to `out`.
/// `on_epoch` gets each epoch's number, its error in training, and the engine's on held-out games.
pub(crate) fn run(
    paths: &[PathBuf],
    start: Option<Weights>,
    settings: Settings,
    out: &Path,
    mut on_epoch: impl FnMut(u32, &Errors, &Errors),
) -> anyhow::Result<()> {
    check_weights_output(out)?;
    let Samples { mut training, held_out, checksum } = Samples::load(paths, settings.carry)?;
    anyhow::ensure!(!training.is_empty(), "the files hold too few games to fit");
    let mut model =
        start.as_ref().map_or_else(|| Model::random(&mut Rng::new(settings.seed)), Model::from_weights);
    let mut weights = Weights { is_ungated: false, ..start.unwrap_or_else(Weights::zeroed) };
    let identity = format!("{settings:?} {:08x} {:08x}", checksum.finalize(), weights.origin);
    let checkpoint = Checkpoint { path: checkpoint_path(out), identity };
    let done = checkpoint.restore(&mut model);

    let bar = progress_bar(training.len() as u64 * u64::from(settings.epochs), "positions");
    let cpu = Cpu::detect();
    for epoch in 0..settings.epochs {
        // Finished epochs shuffle too, so that a resumed fit ends exactly as an unbroken one.
        let mut rng = job_rng(settings.seed, epoch.into());
        shuffle(&mut training, &mut rng);
        if epoch < done {
            bar.inc(training.len() as u64);
            continue;
        }
        let rates =
            [epoch, epoch + 1].map(|epoch| settings.rate * (1.0 - epoch as f32 / settings.epochs as f32));
        let errors = with_kernel!(cpu, |kernel| {
            let shares = row_shares(kernel, &training, &mut rng);
            let optimiser = Optimiser::new(&mut model, &mut weights.rows, shares);
            train_epoch(kernel, optimiser, &training, rates, &mut rng, &bar)
        });
        model.write_heads(&mut weights);
        let held_out_errors = with_kernel!(cpu, |kernel| measure(kernel, &weights, &held_out));
        if epoch + 1 < settings.epochs {
            checkpoint.save(epoch + 1, &model)?;
        }
        bar.suspend(|| on_epoch(epoch + 1, &errors, &held_out_errors));
    }
    bar.finish_and_clear();
    replace_file(out, &weights.to_bytes())?;
    let _ = fs::remove_file(checkpoint.path);
    Ok(())
}

/// One pass over `samples`, with the rate going from the first of `rates` to the second.
fn train_epoch(
    kernel: impl Kernel,
    mut optimiser: Optimiser<'_>,
    samples: &[Sample],
    rates: [f32; 2],
    rng: &mut Rng,
    bar: &ProgressBar,
) -> Errors {
    const CHUNK: usize = 1 << 17;
    let mut errors = Errors::default();
    for (number, chunk) in samples.chunks(CHUNK).enumerate() {
        let rate = rates[0] + (rates[1] - rates[0]) * (number * CHUNK) as f32 / samples.len() as f32;
        enter!(kernel, || {
            // Selecting one sample ahead gives its rows time to arrive from memory.
            let mut selection = select(kernel, &chunk[0], rng);
            for (index, sample) in chunk.iter().enumerate() {
                let next = select(kernel, chunk.get(index + 1).unwrap_or(sample), rng);
                optimiser.prefetch(kernel, &next);
                errors.add(
                    sample.board,
                    optimiser.learn(kernel, &selection, f32::from(sample.label) / DISC as f32, rate),
                );
                selection = next;
            }
        });
        bar.inc(chunk.len() as u64);
    }
    errors
}

/// What a sample selects under a random symmetry, which is how the network learns all eight.
#[inline(always)]
fn select(kernel: impl Kernel, sample: &Sample, rng: &mut Rng) -> Selection {
    Selection::of(kernel, Symmetry::all(Game::Othello)[rng.below(8)].board(sample.board))
}

/// The share of corners that select each row. The samples are shuffled, so the first few million tell.
fn row_shares(kernel: impl Kernel, samples: &[Sample], rng: &mut Rng) -> Vec<f32> {
    let counted = &samples[..samples.len().min(1 << 22)];
    let mut counts = vec![0_u32; ROWS];
    enter!(kernel, || {
        for sample in counted {
            select(kernel, sample, rng).for_each_row(|row| counts[row] += 1);
        }
    });
    counts.into_iter().map(|count| count as f32 / (4 * counted.len()) as f32).collect()
}

/// The errors of the engine's own integer network.
fn measure(kernel: impl Kernel, weights: &Weights, samples: &[Sample]) -> Errors {
    enter!(kernel, || {
        let mut errors = Errors::default();
        for &Sample { board, label } in samples {
            let score = weights.evaluate(kernel, &Inputs::of(kernel, board));
            errors.add(board, (score - i32::from(label)) as f32 / DISC as f32);
        }
        errors
    })
}

pub(crate) fn checkpoint_path(out: &Path) -> PathBuf {
    out.with_added_extension("checkpoint")
}

/// The model between epochs. Only the run that wrote it, started again, picks it up.
struct Checkpoint {
    path: PathBuf,
    identity: String,
}

impl Checkpoint {
    fn header(&self) -> String {
        format!("banmen-checkpoint 2 {}\n", self.identity)
    }

    fn save(&self, epochs: u32, model: &Model) -> anyhow::Result<()> {
        let (rows, heads) = (bytemuck::cast_slice(&model.rows), bytemuck::cast_slice(&model.heads));
        replace_file(&self.path, &[self.header().as_bytes(), &epochs.to_le_bytes(), rows, heads].concat())
    }

    /// Loads the model and gives the epochs behind it, or gives 0 if there is no such checkpoint.
    fn restore(&self, model: &mut Model) -> u32 {
        let bytes = fs::read(&self.path).unwrap_or_default();
        let rows: &mut [u8] = bytemuck::cast_slice_mut(&mut model.rows);
        let heads: &mut [u8] = bytemuck::cast_slice_mut(&mut model.heads);
        match bytes.strip_prefix(self.header().as_bytes()).and_then(|rest| rest.split_first_chunk()) {
            Some((&epochs, values)) if values.len() == rows.len() + heads.len() => {
                heads.copy_from_slice(&values[rows.len()..]);
                rows.copy_from_slice(&values[..rows.len()]);
                u32::from_le_bytes(epochs)
            }
            _ => 0,
        }
    }
}
