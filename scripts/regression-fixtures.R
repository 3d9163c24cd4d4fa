# Makes test/fixtures/regression/cases.json, the values from R that the regression tests are held to.
#   Rscript scripts/regression-fixtures.R           compares R's values with the stored ones, and fails if they differ
#   Rscript scripts/regression-fixtures.R --write   stores them
# Run it from the repository's root. It needs Debian's r-cran-lme4, r-cran-clubsandwich and r-cran-jsonlite.
# The tables beside cases.json are its inputs. They are synthetic, and no test depends on how they were drawn.
suppressMessages({
  library(lme4)
  library(clubSandwich)
  library(jsonlite)
})

fixture <- function(name) file.path("test/fixtures/regression", name)
read_table <- function(table) read.csv(fixture(paste0(table, ".csv")), stringsAsFactors = TRUE)

# A case, with its terms named as dissensus names them: `arm[vote]` for R's `armvote`.
new_case <- function(basis, table, options, terms, values, ...) {
  fixed <- data.frame(term = sub("arm(\\w+)", "arm[\\1]", terms), values, row.names = NULL)
  list(basis = basis, table = table, options = options, fixed = fixed, ...)
}

wald_case <- function(basis, table, options, fit, ...) {
  rows <- coef(summary(fit))
  values <- list(estimate = rows[, 1], se = rows[, 2], p = rows[, 4])
  new_case(basis, table, options, rownames(rows), values, logLik = as.numeric(logLik(fit)), ...)
}

# At its default tolerances glmer stops early, and its standard errors are off by up to 3% on these tables.
mixed_case <- function(table, fixed, random) {
  formula <- reformulate(c(fixed, sprintf("(1 | %s)", random)), "y")
  control <- glmerControl(optimizer = "bobyqa", tolPwrss = 1e-13, optCtrl = list(rhoend = 1e-9))
  fit <- suppressMessages(glmer(formula, read_table(table), binomial, control))
  sds <- unname(sapply(VarCorr(fit)[random], attr, "stddev"))
  options <- list(outcome = "y", fixed = I(fixed), random = I(random))
  basis <- paste("lme4", packageDescription("lme4")$Version, "glmer, tolPwrss 1e-13")
  wald_case(basis, table, options, fit, sds = I(sds), singular = isSingular(fit))
}

crossed <- read_table("crossed")
options_for <- function(outcome, ...) list(outcome = outcome, fixed = I("x*arm"), ...)
linear <- lm(score ~ x * arm, crossed)
logistic <- glm(y ~ x * arm, binomial, crossed, control = list(epsilon = 1e-14))

# The least-squares problem that the logistic fit's last iteration solves. dissensus applies CR2 to it.
root_weights <- sqrt(weights(logistic, "working"))
working_outcome <- root_weights * (predict(logistic) + residuals(logistic, "working"))
working_columns <- root_weights * model.matrix(logistic)
working <- lm(working_outcome ~ 0 + working_columns)

# clubSandwich clusters one way. Two ways are combined here by the rule in docs/methods/analysis.md: the two variances less
# that of the intersection, but no less than either, with the smaller of the two degrees of freedom.
robust_case <- function(basis, outcome, fit, cluster) {
  by <- function(columns) coef_test(fit, "CR2", cluster = interaction(crossed[columns], drop = TRUE))
  ways <- lapply(cluster, by)
  variance <- ways[[1]]$SE^2
  degrees <- ways[[1]]$df_Satt
  if (length(cluster) == 2) {
    second <- ways[[2]]$SE^2
    variance <- pmax(variance + second - by(cluster)$SE^2, variance, second)
    degrees <- pmin(degrees, ways[[2]]$df_Satt)
  }
  se <- sqrt(variance)
  values <- list(estimate = coef(fit), se = se, degrees = degrees, p = 2 * pt(-abs(coef(fit)) / se, degrees))
  new_case(basis, "crossed", options_for(outcome, cluster = I(cluster)), names(coef(linear)), values)
}

clusterings <- list("task", "agent", c("task", "claim"))
cases <- c(
  list(
    mixed_case("crossed", c("x", "arm"), c("task", "claim", "agent")),
    mixed_case("crossed", c("x", "arm", "x:arm"), "task"),
    mixed_case("nested", c("x", "arm"), c("task", "claim")),
    mixed_case("flat", "x", c("task", "claim", "agent")),
    mixed_case("strong", c("x", "arm"), c("claim", "task")),
    wald_case("R glm", "crossed", options_for("y"), logistic),
    wald_case("R lm", "crossed", options_for("score"), linear)
  ),
  lapply(clusterings, function(cluster) robust_case("clubSandwich CR2 on lm", "score", linear, cluster)),
  lapply(clusterings, function(cluster) robust_case("clubSandwich CR2 on glm's working regression", "y", working, cluster))
)
lines <- sapply(cases, toJSON, auto_unbox = TRUE, digits = I(8))
text <- paste0("[\n", paste(lines, collapse = ",\n"), "\n]")

if ("--write" %in% commandArgs(TRUE)) {
  writeLines(text, fixture("cases.json"))
} else {
  numbers <- function(json) rapply(parse_json(json), as.numeric, c("numeric", "integer", "logical"), how = "unlist")
  by_name <- function(values) values[order(names(values))]
  made <- by_name(numbers(text))
  stored <- by_name(numbers(file(fixture("cases.json"))))
  stopifnot(identical(names(made), names(stored)))
  difference <- max(abs(made - stored))
  cat(sprintf("%d cases, %d values; the largest difference from the stored ones is %.1e\n", length(cases), length(made), difference))
  # The tests ask for four decimals, so the stored values must be good to five.
  stopifnot(difference < 1e-5)
}

# test/commands/analyze.test.ts quotes these values, from glmer with its default settings.
twins <- glmer(passed ~ sound + length + (1 | task) + (1 | claim), read_table("twins"), binomial)
print(round(coef(summary(twins))[, 1:2], 6))
print(VarCorr(twins), digits = 6)
