# From R: what a larger jury gains as its members' errors grow alike. `dissensus` must be on the PATH.

# Runs a scenario, and returns one table of the result as a data frame.
dissensus <- function(scenario, command = "run", table = "summary") {
  # Without `digits`, jsonlite would round every number to four decimals.
  json <- jsonlite::toJSON(scenario, auto_unbox = TRUE, digits = NA, null = "null")
  out <- tempfile()
  err <- tempfile()
  on.exit(unlink(c(out, err)))
  status <- system2("dissensus", shQuote(c(command, "-", "--csv", table)), input = json, stdout = out, stderr = err)
  said <- paste(readLines(err), collapse = "\n")
  if (status != 0) stop(if (nzchar(said)) said else paste("dissensus ended with status", status), call. = FALSE)
  if (nzchar(said)) message(said)
  if (file.size(out) > 0) read.csv(out, check.names = FALSE, encoding = "UTF-8") else data.frame()
}

# This part is skipped by source("sweep.R").
if (sys.nframe() == 0) {
  scenario <- list(
    agents = list(list(accuracy = 0.7)),
    # A list of one value needs list(), since c() would be written as that value alone.
    measures = list("accuracy"),
    sweep = list(agents.0.count = c(3, 9), correlation = c(0, 0.5, 1))
  )
  summary <- transform(dissensus(scenario), jurors = agents.0.count)
  accuracy <- subset(summary, metric == "accuracy" & scope == "group")
  write.csv(accuracy[c("jurors", "correlation", "estimate", "se", "lower", "upper")], row.names = FALSE)
}
