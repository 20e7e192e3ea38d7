//! The command line, run as its users run it. One module for each command or promise.

mod answers;
mod audit;
mod by_hand;
mod cases;
mod check;
mod containment;
mod contest;
mod course;
mod custom;
mod desk;
mod docs;
mod doctor;
mod doubts;
mod downloads;
mod export;
mod files;
mod grade;
mod grow;
mod hints;
mod holes;
mod hunt;
mod import;
mod init;

#[cfg(target_os = "linux")]
mod interruptions;
mod late;
mod length;
#[cfg(target_os = "linux")]
mod levels;
mod machine;
mod markers;
mod own_tests;
mod ownership;
mod problems;
mod programs;
mod proofs;
mod rank;
mod regrade;
mod reports;
mod returning;
mod rubric;
mod serve;
mod server;
mod solvers;
mod stored;
mod students;
mod suite_cache;
mod surroundings;
mod values;
mod workshop;
mod written;
