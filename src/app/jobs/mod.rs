//! Shares work among threads and machines.

mod ordered;
mod pool;
mod shard;

pub(crate) use ordered::map_in_order;
pub(crate) use pool::{Pool, Step};
pub(crate) use shard::Shard;
