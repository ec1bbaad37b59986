# Reads `ctest --verbose`. Prints each result, the output of whatever failed, and last the number of test cases.
# A program that ends with a count of its own cases is counted by that; any other is one case.
/^[0-9]+: / {
  id = $1 + 0
  line = substr($0, length($1) + 2)
  if (line ~ /^[0-9]+ passed, [0-9]+ failed, [0-9]+ skipped$/) counts[id] = line
  if (line !~ / \.\.\. ok$/) output[id] = output[id] "    " line "\n"
}

/^ *[0-9]+\/[0-9]+ +Test +#[0-9]+: / {
  id = substr($0, index($0, "#") + 1) + 0
  is_skipped = /\*\*\*(Skipped|Not Run \(Disabled\))/
  has_failed = !is_skipped && !/ Passed /
  if (!(id in counts)) counts[id] = (!is_skipped && !has_failed) " passed, 0 failed, " is_skipped " skipped"
  split(counts[id], words, " ")
  passed += words[1]
  failed += has_failed && !(words[3] + 0) ? 1 : words[3]
  skipped += words[5]
  if (!is_skipped) print
  if (has_failed) printf "%s", output[id]
  fflush()
}

/^[0-9]+% tests passed/ { has_finished = 1 }

END {
  if (!has_finished) print "ctest ran no tests, or did not finish"
  printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
  exit (failed || !has_finished)
}
