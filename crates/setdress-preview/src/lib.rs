//! Draws a stage to a picture on the CPU.
