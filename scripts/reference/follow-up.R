# Writes tests/fixtures/follow-up: a simulated cohort with ties and a competing event, and what R makes of it.
library(survival)
library(prodlim)
library(riskRegression)
set.seed(1)
n <- 240
horizon <- 36
d <- data.frame(age = round(rnorm(n, 60, 10)), marker = round(rnorm(n), 2), treated = rbinom(n, 1, 0.5))
relapse <- rexp(n, 0.015 * exp(0.03 * (d$age - 60) + 0.7 * d$marker - 0.4 * d$treated))
other <- rexp(n, 0.005 * exp(0.05 * (d$age - 60)))
censor <- runif(n, 1, 90)
d$months <- ceiling(pmin(relapse, other, censor))
d$ending <- ifelse(censor < pmin(relapse, other), 0, ifelse(relapse < other, 1, 2))
# R takes a patient who is censored at the horizon itself as not known to have reached it.
d$months[d$months == horizon & d$ending == 0] <- horizon + 1
d$score <- round(plogis(-0.6 + 0.8 * d$marker), 2)
d$event <- as.integer(d$ending == 1)

times <- c(12, 24, 36, 48)
cox <- coxph(Surv(months, event) ~ age + marker + treated, d)
scored <- function(formula, ...) {
  found <- Score(list(d$score), formula, data.frame(d), times = horizon, metrics = c("auc", "brier"), null.model = FALSE, se.fit = FALSE, ...)
  c(found$AUC$score$AUC, found$Brier$score$Brier)
}
values <- list(
  survival = summary(survfit(Surv(months, event) ~ 1, d), times)$surv,
  incidence = summary(survfit(Surv(months, factor(ending)) ~ 1, d), times)$pstate[, 2],
  aucAndBrier = scored(Surv(months, event) ~ 1),
  competingAucAndBrier = scored(Hist(months, ending) ~ 1, cause = 1),
  concordance = concordance(Surv(months, event) ~ score, d, reverse = TRUE)$concordance,
  medianFollowUp = quantile(prodlim(Hist(months, event) ~ 1, d, reverse = TRUE), 0.5)$quantiles.survival$quantile,
  coefficients = coef(cox),
  coxRisks = 1 - c(summary(survfit(cox, d[1:5, ]), horizon)$surv)
)
folder <- "tests/fixtures/follow-up"
dir.create(folder, showWarnings = FALSE)
write.csv(subset(d, select = -event), file.path(folder, "cohort.csv"), row.names = FALSE, quote = FALSE)
lines <- sapply(names(values), function(name) sprintf('  "%s": [%s]', name, paste(signif(values[[name]], 8), collapse = ", ")))
writeLines(c("{", paste(lines, collapse = ",\n"), "}"), file.path(folder, "expected.json"))
