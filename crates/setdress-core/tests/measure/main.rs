//! Measuring, on furniture built here.

mod buildings;
mod carriers;
mod contract;
mod extremes;
mod hosts;
mod models;
mod properties;
mod shells;
mod space;
