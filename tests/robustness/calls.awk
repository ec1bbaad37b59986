# Turns the table of symbols and sheaf.h into C: for each function, a wrapper that takes its arguments from an array.
BEGIN { FS = "\t" }

# A declaration in sheaf.h becomes a row like the table's.
FILENAME ~ /\.h$/ {
  if (!/^CEED_EXTERN int /) next
  while (!/;/ && (getline more) > 0) $0 = $0 more
  gsub(/ +/, " ")
  split(substr($0, length("CEED_EXTERN int ") + 1), parts, /[()]/)
  $0 = parts[1] "\tsheaf.h\tint\t" parts[2]
}

# Leaves out data, handlers, and whatever takes a vendor's type or a list of any length.
NR == 1 || $3 != "int" || $4 ~ /^(\(data\)|void)$|\(\*|\.\.\.|va_list/ || $2 ~ /cuda|hip/ { next }

{
  count = split($4, types, ", ")
  arguments = names = ""
  for (i = 1; i <= count; i++) {
    type = types[i]
    sub(/ [a-z_]+\[3\]$/, " *", type)
    if (type ~ /\*/) sub(/\*[^*]*$/, "*", type)
    else if (type ~ / /) sub(/ [A-Za-z_0-9]+$/, "", type)
    sub(/^const CeedInt$/, "CeedInt", type)
    arguments = arguments (i > 1 ? ", " : "") "(" type ")a[" i - 1 "]"
    names = names "\"" type "\", "
  }
  print "static int Call" $1 "(const intptr_t *a) { return " $1 "(" arguments "); }  // NOLINT" >output
  rows = rows "  {\"" $1 "\", Call" $1 ", {" names "}},\n"
}

END { printf "static const Function functions[] = {\n%s};\n", rows >output }
