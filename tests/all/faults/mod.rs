//! Faults that have been reported in other node editors, each as a test of this one.

mod maths;
