# Rscript support.R bootstrap|parsimony FASTA REPLICATES
# Prints the median seconds of three runs and, for parsimony, the best score.
given <- commandArgs(trailingOnly = TRUE)
data <- ape::read.dna(given[2], format = "fasta")
timed <- function(job) median(replicate(3, system.time(job())[["elapsed"]]))

if (given[1] == "bootstrap") {
  build <- function(sites) ape::nj(ape::dist.dna(sites, "JC69"))
  cat(timed(function() ape::boot.phylo(build(data), data, build, B = as.integer(given[3]), quiet = TRUE)))
} else {
  sites <- phangorn::phyDat(data)
  trees <- phangorn::allTrees(nrow(data), tip.label = rownames(data))  # listing them is not timed
  score <- function() phangorn::parsimony(trees, sites)
  cat(timed(score), min(score()))
}
