# Rscript support.R > support.json
suppressMessages({library(ape); library(phangorn)})
set.seed(15)
quoted <- function(x) paste0('"', x, '"')
strings <- function(x) numbers(quoted(x))
numbers <- function(x) paste0("[", paste(x, collapse = ","), "]")
object <- function(...) paste0("{", paste0('"', names(c(...)), '":', c(...), collapse = ","), "}")
cases <- function(x) paste0("[\n", paste(x, collapse = ",\n"), "\n]")
simulated <- function(taxa, sites, rate, gaps) {
  letters <- as.character(simSeq(rtree(taxa), l = sites, rate = rate))
  letters[runif(length(letters)) < gaps] <- "-"
  letters
}
described <- function(letters) {
  c(taxa = strings(rownames(letters)), sequences = strings(apply(letters, 1, paste, collapse = "")))
}

parsimony_case <- function(taxa) {
  letters <- simulated(taxa, 40, 0.5, 0.05)
  data <- phyDat(letters)
  costs <- matrix(0, 4, 4, dimnames = rep(list(c("a", "c", "g", "t")), 2))
  costs[lower.tri(costs)] <- upper <- sample(2:18, 6) / 2
  costs <- costs + t(costs)
  tree <- rtree(taxa, rooted = taxa %% 2 == 0)
  bush <- di2multi(tree, 0.4)
  by_site <- function(tree, ...) numbers(parsimony(tree, data, site = "site", ...)[attr(data, "index")])
  every <- if (taxa <= 6) allTrees(taxa, tip.label = rownames(letters))
  all_scores <- function(...) if (taxa <= 6) numbers(sort(parsimony(every, data, ...))) else "null"
  object(described(letters), costs = numbers(upper),
    trees = strings(c(write.tree(tree), write.tree(bush))),
    fitch = numbers(c(by_site(tree), by_site(bush, method = "sankoff"))),
    sankoff = numbers(c(by_site(tree, method = "sankoff", cost = costs), by_site(bush, method = "sankoff", cost = costs))),
    all_fitch = all_scores(), all_sankoff = all_scores(method = "sankoff", cost = costs))
}

consensus_case <- function(taxa, count, rooted) {
  trees <- rNNI(rtree(taxa, rooted = rooted, br = NULL), moves = 2, n = count)
  agreed <- function(p) quoted(write.tree(consensus(trees, p = p, rooted = rooted)))
  object(rooted = tolower(rooted), trees = strings(write.tree(trees)), majority = agreed(0.5001), strict = agreed(1))
}

bootstrap_case <- function(taxa, method, model) {
  letters <- simulated(taxa, 300, 0.08, 0.01)
  distances <- function(x) dist.dna(x, model, pairwise.deletion = TRUE)
  build <- function(x) if (method == "nj") nj(distances(x)) else upgma(distances(x))
  data <- as.DNAbin(letters)
  tree <- build(data)
  tree$node.label <- boot.phylo(tree, data, build, B = 10000, quiet = TRUE, rooted = method != "nj")
  object(described(letters), method = quoted(method), model = quoted(model), tree = quoted(write.tree(tree)))
}

cat(object(
  parsimony = cases(sapply(c(4, 5, 5, 6, 6, 9, 12, 20), parsimony_case)),
  consensus = cases(mapply(consensus_case, c(6, 7, 9, 12, 8, 10), c(5, 4, 7, 6, 3, 8), c(TRUE, FALSE))),
  bootstrap = cases(mapply(bootstrap_case, c(7, 9, 8), c("nj", "nj", "upgma"), c("JC69", "K80", "K80")))
), "\n")
