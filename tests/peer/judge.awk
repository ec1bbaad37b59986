# Reads differences.txt, then lines of "LIBRARY TEST STATUS". A listed test must fail on libCEED.
# Only full agreement counts as passed; a known difference counts as skipped.
FILENAME != "-" {
  if (!/^#/) for (i = 1; i <= NF; i++) listed[$i]
  next
}

{
  is_listed = $1 == "libceed" && ($2 in listed)
  outcome = $3 == 77 ? "skipped" : $3 == 0 ? "passed" : "failed"
  text = ""
  while ((getline line < ("logs/" $1 "." $2)) > 0) if (line !~ /^[0-9]+ passed/) text = text "    " line "\n"
  close("logs/" $1 "." $2)
  if (is_listed && outcome != "failed") {
    print $2 " is in differences.txt, but does not fail on libCEED"
    outcome = "failed"
  } else if (is_listed) {
    outcome = "differs"
  } else if (outcome == "failed") {
    printf "On %s, with status %d:\n%s", $1, $3, text
  } else if (outcome == "passed" && text ~ /not refused alike/) {
    outcome = "laxer"
  }
  count[$1, outcome]++
  total[outcome]++
}

END {
  printf "On libCEED, %d agree, %d agree but for how misuse is refused, %d differ as listed, %d are skipped, and %d fail.\n",
    count["libceed", "passed"], count["libceed", "laxer"], count["libceed", "differs"], count["libceed", "skipped"],
    count["libceed", "failed"]
  printf "With Sheaf swapped in, %d pass, %d are skipped, and %d fail.\n", count["sheaf", "passed"],
    count["sheaf", "skipped"], count["sheaf", "failed"]
  printf "%d passed, %d failed, %d skipped\n", total["passed"], total["failed"], total["skipped"] + total["differs"] + total["laxer"]
  exit (total["failed"] || !count["libceed", "passed"] || !count["sheaf", "passed"])
}
