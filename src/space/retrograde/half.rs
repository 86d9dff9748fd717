//! One half of the cells, and the patterns of stones on it, up to symmetry.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use crate::game::{Player, Stones, Symmetry, cells_of};

/// The most symmetries that a board has.
pub(super) const MAX_LANES: usize = 8;

/// How many stones X and O have.
pub(super) type StoneCounts = [usize; 2];

/// A pattern, as the image of the representative of its class under one of the symmetries.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PatternId(u32);

impl PatternId {
    fn new(class: usize, symmetry: usize) -> PatternId {
        PatternId((class * MAX_LANES + symmetry) as u32)
    }

    /// The index of the class among those with the same stone counts.
    pub(super) fn class(self) -> usize {
        self.0 as usize / MAX_LANES
    }

    pub(super) fn symmetry(self) -> usize {
        self.0 as usize % MAX_LANES
    }
}

/// The patterns that the symmetries turn into each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct PatternClass {
    pub representative: Stones,
    /// How many patterns it has.
    pub size: u64,
    /// For each player and symmetry, the index of that player's stones in [`Half::subsets`].
    pub subsets: [[u16; MAX_LANES]; 2],
}

/// The classes that have the same stone counts, the largest classes first.
#[derive(Debug, Default)]
pub(super) struct ClassList {
    pub classes: Vec<PatternClass>,
    pub empty_cells: usize,
    /// For each player, the patterns that its moves lead to: `empty_cells` of them for each class.
    children: [Vec<PatternId>; 2],
}

impl ClassList {
    pub(super) fn children(&self, class: usize, mover: Player) -> &[PatternId] {
        &self.children[mover as usize][class * self.empty_cells..][..self.empty_cells]
    }
}

/// A set of cells that every symmetry maps onto itself.
#[derive(Debug)]
pub(super) struct Half {
    pub cells: u64,
    /// By the stones of X, and then those of O.
    lists: Vec<Vec<ClassList>>,
    /// The sets of these cells, by size.
    subsets: Vec<Vec<u64>>,
    /// For each byte of a mask, its cells in this half as ones in a number in base 3.
    ternary: [[u32; 256]; 4],
    /// By [`Half::number`].
    ids: Vec<PatternId>,
}

impl Half {
    /// Two halves of nearly equal size, the larger first.
    pub(super) fn split(cells: usize, symmetries: &[Symmetry]) -> (Half, Half) {
        let orbit =
            |cell| symmetries.iter().fold(0u64, |orbit, image| orbit | 1 << image.cell(cell));
        let mut smaller = 0u64;
        for orbit in
            (0..cells).map(orbit).unique().sorted_by_key(|orbit| Reverse(orbit.count_ones()))
        {
            if (smaller | orbit).count_ones() as usize <= cells / 2 {
                smaller |= orbit;
            }
        }
        let larger = ((1 << cells) - 1) ^ smaller;
        rayon::join(|| Half::new(larger, symmetries), || Half::new(smaller, symmetries))
    }

    fn new(cells: u64, symmetries: &[Symmetry]) -> Half {
        let len = cells.count_ones() as usize;
        let mut half = Half {
            cells,
            lists: Vec::new(),
            subsets: vec![Vec::new(); len + 1],
            ternary: [[0; 256]; 4],
            ids: vec![PatternId::default(); 3usize.pow(len as u32)],
        };
        for ((digit, cell), byte) in iproduct!(cells_of(cells).enumerate(), 0..256) {
            half.ternary[cell / 8][byte] +=
                (byte as u32 >> (cell % 8) & 1) * 3u32.pow(digit as u32);
        }
        for subset in subsets_of(cells) {
            half.subsets[subset.count_ones() as usize].push(subset);
        }
        let images = half.subset_images(symmetries);
        for xs in 0..=len {
            let lists = (0..=len - xs).map(|os| half.classify([xs, os], &images)).collect();
            half.lists.push(lists);
        }
        for (xs, os, mover) in iproduct!(0..=len, 0..=len, Player::BOTH) {
            if xs + os < len {
                half.lists[xs][os].children[mover as usize] = half.play_every_move([xs, os], mover);
            }
        }
        half
    }

    /// For each of [`Half::subsets`], the indices of its images there.
    fn subset_images(&self, symmetries: &[Symmetry]) -> Vec<Vec<Vec<u16>>> {
        let images = |same_size: &[u64], subset: u64| {
            let index = |image: u64| same_size.partition_point(|&other| other < image) as u16;
            symmetries.iter().map(|symmetry| index(symmetry.mask(subset))).collect()
        };
        let of_size =
            |subsets: &Vec<u64>| subsets.iter().map(|&subset| images(subsets, subset)).collect();
        self.subsets.iter().map(of_size).collect()
    }

    /// Lists the classes with these stone counts, and notes the id of each of their patterns.
    fn classify(&mut self, [xs, os]: StoneCounts, images: &[Vec<Vec<u16>>]) -> ClassList {
        let lanes = images[0][0].len();
        let mut classes = Vec::new();
        for (x, (&x_cells, x_images)) in self.subsets[xs].iter().zip(&images[xs]).enumerate() {
            if x_images.iter().any(|&image| usize::from(image) < x) {
                continue;
            }
            for (&o_cells, o_images) in self.subsets[os].iter().zip(&images[os]) {
                let image = |lane: usize| (x_images[lane], o_images[lane]);
                if x_cells & o_cells != 0 || (0..lanes).any(|lane| image(lane) < image(0)) {
                    continue;
                }
                let fixing = (0..lanes).filter(|&lane| image(lane) == image(0)).count();
                classes.push(PatternClass {
                    representative: Stones { x: x_cells, o: o_cells },
                    size: (lanes / fixing) as u64,
                    subsets: [x_images, o_images]
                        .map(|images| std::array::from_fn(|lane| images[lane % lanes])),
                });
            }
        }
        classes.sort_by_key(|class| Reverse(class.size));
        for ((index, class), lane) in iproduct!(classes.iter().enumerate(), 0..lanes) {
            let [x, o] = class.subsets.map(|subsets| usize::from(subsets[lane]));
            let number = self.number(Stones { x: self.subsets[xs][x], o: self.subsets[os][o] });
            self.ids[number] = PatternId::new(index, lane);
        }
        ClassList { classes, empty_cells: self.len() - xs - os, children: Default::default() }
    }

    fn play_every_move(&self, counts: StoneCounts, mover: Player) -> Vec<PatternId> {
        let mut children = Vec::new();
        for &PatternClass { representative, .. } in &self.list(counts).classes {
            let empty = cells_of(self.cells & !representative.occupied());
            children.extend(empty.map(|cell| self.id(representative.with(cell, mover))));
        }
        children
    }

    pub(super) fn len(&self) -> usize {
        self.subsets.len() - 1
    }

    pub(super) fn list(&self, [xs, os]: StoneCounts) -> &ClassList {
        &self.lists[xs][os]
    }

    /// The sets of `size` of these cells, in ascending order.
    pub(super) fn subsets(&self, size: usize) -> &[u64] {
        &self.subsets[size]
    }

    /// The pattern that a board has on this half.
    #[inline]
    pub(super) fn id(&self, stones: Stones) -> PatternId {
        self.ids[self.number(stones)]
    }

    /// The cells of this half as digits in base 3.
    #[inline]
    fn number(&self, stones: Stones) -> usize {
        let ones = |mask: u64| -> u32 {
            self.ternary
                .iter()
                .zip(mask.to_le_bytes())
                .map(|(table, byte)| table[usize::from(byte)])
                .sum()
        };
        (ones(stones.x) + 2 * ones(stones.o)) as usize
    }
}

/// Every subset of a mask, in ascending order.
fn subsets_of(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), move |&subset: &u64| {
        (subset != mask).then(|| subset.wrapping_sub(mask) & mask)
    })
}
