//! Linear algebra. A matrix is an array of its columns.

use spirv::Op as Code;

use super::Reader;
use crate::error::{Result, bail};
use crate::ir::{BinaryOp, Op, Type, TypeId, Value};

/// SPIR-V's matrices have at most as many columns and rows as its longest standard vector has lanes.
const MOST_COLUMNS: u32 = 16;

/// A matrix, with its number of columns and the type of one.
#[derive(Clone, Copy)]
struct Matrix {
    value: Value,
    columns: u32,
    rows: u32,
    column_type: TypeId,
}

impl Reader<'_, '_> {
    pub(super) fn linear_algebra(&mut self, code: Code, inputs: &[u32]) -> Result<Value> {
        if code == Code::Transpose {
            let [matrix] = self.values(inputs)?;
            return Ok(self.transpose(self.matrix(matrix)?));
        }
        let [left, right] = self.values(inputs)?;
        Ok(match code {
            Code::VectorTimesScalar => {
                let factor = self.unnamed_splat(right, self.vector_lanes(left)?);
                let scaled = self.builder().binary(BinaryOp::FMul, left, factor);
                self.named("scale", scaled)
            }
            Code::MatrixTimesScalar => {
                let matrix = self.matrix(left)?;
                let factor = self.splat(right, matrix.rows);
                self.build_columns(matrix.columns, matrix.column_type, |this, index| {
                    let column = this.builder().extract(left, index);
                    this.builder().binary(BinaryOp::FMul, column, factor)
                })
            }
            Code::VectorTimesMatrix => self.vector_times_matrix(left, self.matrix(right)?),
            Code::MatrixTimesVector => self.matrix_times_vector(self.matrix(left)?, right),
            Code::MatrixTimesMatrix => {
                let (left, right) = (self.matrix(left)?, self.matrix(right)?);
                self.build_columns(right.columns, left.column_type, |this, index| {
                    let column = this.builder().extract(right.value, index);
                    this.matrix_times_vector(left, column)
                })
            }
            _ => {
                let (rows, columns) = (self.vector_lanes(left)?, self.vector_lanes(right)?);
                self.build_columns(columns, self.type_of(left), |this, index| {
                    let factor = this.splat_lane(right, index, rows);
                    this.builder().binary(BinaryOp::FMul, left, factor)
                })
            }
        })
    }

    fn vector_lanes(&self, vector: Value) -> Result<u32> {
        let Some(lanes) = self.cx.lanes(self.type_of(vector)) else {
            bail!(InvalidModule, "an operand is not a vector")
        };
        Ok(lanes)
    }

    fn matrix(&self, value: Value) -> Result<Matrix> {
        if let Type::Array { element, length } = self.cx[self.type_of(value)]
            && let (Ok(columns @ 1..=MOST_COLUMNS), Some(rows @ ..=MOST_COLUMNS)) =
                (length.try_into(), self.cx.lanes(element))
        {
            return Ok(Matrix { value, columns, rows, column_type: element });
        }
        bail!(InvalidModule, "an operand is not a matrix of at most {MOST_COLUMNS} columns and rows")
    }

    fn splat(&mut self, scalar: Value, lanes: u32) -> Value {
        let all = self.unnamed_splat(scalar, lanes);
        self.named(".splat", all)
    }

    fn unnamed_splat(&mut self, scalar: Value, lanes: u32) -> Value {
        let cx = self.cx;
        let ty = cx.vector_type(self.type_of(scalar), lanes);
        let empty = cx.poison(ty).into();
        let first = self.builder().emit(Op::InsertElement, ty, &[empty, scalar, cx.i64(0).into()]);
        self.named(".splatinsert", first);
        self.builder().shuffle(first, empty, (0..lanes).map(|_| 0))
    }

    fn splat_lane(&mut self, vector: Value, lane: u32, lanes: u32) -> Value {
        let scalar = self.builder().extract(vector, lane);
        self.splat(scalar, lanes)
    }

    fn build_columns(&mut self, count: u32, ty: TypeId, mut column: impl FnMut(&mut Self, u32) -> Value) -> Value {
        (0..count).fold(self.cx.poison(self.cx.array_type(ty, count.into())).into(), |matrix, index| {
            let column = column(self, index);
            self.builder().insert_member(matrix, column, index)
        })
    }

    /// The sum of `count` vectors of type `ty`, each scaled by its lane of `weights`.
    fn weighted_sum(
        &mut self,
        weights: Value,
        count: u32,
        ty: TypeId,
        term: impl Fn(&mut Self, u32) -> Value,
    ) -> Value {
        (0..count).fold(self.cx.zero(ty).into(), |sum, index| {
            let weight = self.splat_lane(weights, index, self.cx.lanes(ty).unwrap_or(1));
            let term = term(self, index);
            let product = self.builder().binary(BinaryOp::FMul, weight, term);
            self.builder().binary(BinaryOp::FAdd, sum, product)
        })
    }

    fn matrix_times_vector(&mut self, matrix: Matrix, vector: Value) -> Value {
        let column = |this: &mut Self, index| this.builder().extract(matrix.value, index);
        self.weighted_sum(vector, matrix.columns, matrix.column_type, column)
    }

    fn vector_times_matrix(&mut self, vector: Value, matrix: Matrix) -> Value {
        let row_type = self.row_type(matrix);
        self.weighted_sum(vector, matrix.rows, row_type, |this, row| {
            let mut builder = this.builder();
            (0..matrix.columns).fold(builder.cx.poison(row_type).into(), |so_far, index| {
                let column = builder.extract(matrix.value, index);
                let element = builder.extract(column, row);
                builder.insert_member(so_far, element, index)
            })
        })
    }

    fn row_type(&self, matrix: Matrix) -> TypeId {
        self.cx.vector_type(self.cx.scalar(matrix.column_type), matrix.columns)
    }

    fn transpose(&mut self, matrix: Matrix) -> Value {
        let columns: Vec<Value> =
            (0..matrix.columns).map(|index| self.builder().extract(matrix.value, index)).collect();
        let row_type = self.row_type(matrix);
        self.build_columns(matrix.rows, row_type, |this, row| {
            let (mut builder, pair) = (this.builder(), [row, row + matrix.rows]);
            match columns[..] {
                [a, b] if matrix.rows == 2 => builder.shuffle(a, b, pair),
                [a, b, c, d] if matrix.rows == 4 => {
                    let (low, high) = (builder.shuffle(a, b, pair), builder.shuffle(c, d, pair));
                    builder.shuffle(low, high, 0..4)
                }
                _ => (0..).zip(&columns).fold(builder.cx.poison(row_type).into(), |so_far, (index, &column)| {
                    let element = builder.extract(column, row);
                    builder.emit(Op::InsertElement, row_type, &[so_far, element, builder.cx.i64(index).into()])
                }),
            }
        })
    }
}
