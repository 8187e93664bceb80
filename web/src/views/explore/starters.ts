/** Lists the questions that Explore offers to start from. */
import { OPENING_QUESTION, type Question } from "./question";

interface Starter {
  title: string;
  question: Question;
  as?: "plot";
}

export const STARTERS: Starter[] = [
  { title: "Which files are complex, changed this quarter, and have one author?", question: OPENING_QUESTION },
  {
    title: "Which functions are both long and hard to follow?",
    question: {
      table: "functions",
      where: "role = 'source' and symbol_loc >= 50 and symbol_own_cognitive >= 15",
      columns: "symbol_own_cognitive, symbol_loc, symbol_parameters, file_churn_365d_commits",
      order_by: "symbol_own_cognitive desc",
    },
  },
  {
    title: "Which complex files keep changing with no test linked to them?",
    question: {
      table: "files",
      where: "role = 'source' and cognitive_max >= 10 and churn_365d_commits >= 3 and linked_test_count = 0",
      columns: "churn_365d_commits, cognitive_max, loc",
      order_by: "churn_365d_commits desc",
    },
  },
  {
    title: "Which files needed the most fixes?",
    question: {
      table: "changes",
      where: "is_fix and role = 'source' and language is not null",
      group_by: "file",
      columns: "count(*) as fixes, count(distinct author) as authors, max(date) as latest",
      order_by: "fixes desc",
    },
  },
  {
    title: "Which files do many others import, and keep changing?",
    as: "plot",
    question: {
      table: "files",
      where: "role = 'source' and fan_in > 0 and churn_365d_commits > 0",
      columns: "churn_365d_commits, fan_in, cognitive_max",
      order_by: "fan_in * churn_365d_commits desc",
    },
  },
  {
    title: "Which folders hold the most complex functions?",
    question: {
      table: "functions",
      where: "role = 'source' and symbol_own_cognitive >= 15",
      group_by: "folder",
      columns: "count(*) as complex, max(symbol_own_cognitive) as worst, sum(symbol_loc) as lines",
      order_by: "complex desc",
    },
  },
  {
    title: "Which outside packages does the code import most?",
    question: {
      table: "imports",
      where: "package is not null and role = 'source'",
      group_by: "package",
      columns: "count(*) as importers",
      order_by: "importers desc",
    },
  },
  {
    title: "Who has been doing the work this quarter?",
    question: {
      table: "authors",
      where: "not bot and churn_90d_commits > 0",
      columns: "churn_90d_commits, churn_90d_files, churn_90d, first_commit",
      order_by: "churn_90d_commits desc",
    },
  },
];
