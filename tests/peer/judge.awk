# Reads differences.txt, then lines of "LIBRARY TEST STATUS". A listed test must fail on libCEED, and counts as skipped.
FILENAME != "-" {
  if (!/^#/) for (i = 1; i <= NF; i++) listed[$i]
  next
}

{
  is_listed = $1 == "libceed" && ($2 in listed)
  outcome = $3 == 77 ? "skipped" : $3 == 0 ? "passed" : "failed"
  if (is_listed && outcome != "failed") {
    print $2 " is in differences.txt, but does not fail on libCEED"
    outcome = "failed"
  } else if (is_listed) {
    outcome = "differs"
  } else if (outcome == "failed") {
    print "On " $1 ", with status " $3 ":"
    while ((getline line < ("logs/" $1 "." $2)) > 0) if (line !~ /^[0-9]+ passed/) print "    " line
  }
  count[$1, outcome]++
  total[outcome]++
}

END {
  printf "On libCEED, %d agree, %d differ as listed, %d need what it lacks, and %d fail.\n", count["libceed", "passed"],
    count["libceed", "differs"], count["libceed", "skipped"], count["libceed", "failed"]
  printf "With Sheaf swapped in, %d pass, %d are skipped, and %d fail.\n", count["sheaf", "passed"],
    count["sheaf", "skipped"], count["sheaf", "failed"]
  printf "%d passed, %d failed, %d skipped\n", total["passed"], total["failed"], total["skipped"] + total["differs"]
  exit (total["failed"] || !count["libceed", "passed"] || !count["sheaf", "passed"])
}
