#!/usr/bin/env bash
# Writes boxes.csv and part_of.csv beside itself: generated scenes of 640 by 480 pixels, with the scores of a
# make-believe detector that is often wrong. It has its own random numbers, so the files are the same everywhere.
set -euo pipefail
cd "$(dirname "$0")"

types=(Bottle Cap Body Monitor Screen PottedPlant Plant Pot)
state=1 id=0

# Sets r to a number from $1 to $2.
draw() {
  state=$(((state * 1103515245 + 12345) % 2147483648))
  r=$(($1 + (state >> 8) % ($2 - $1 + 1)))
}

# box TYPE X0 Y0 X1 Y1
box() {
  local type scores=''
  for type in "${types[@]}"; do
    if [[ $type == "$1" ]]; then draw 35 99; else draw 0 60; fi
    printf -v scores '%s,0.%02d' "$scores" "$r"
  done
  echo "$((++id)),$image,$split,$1,$2,$3,$4,$5,$(($4 - $2)),$(($5 - $3))$scores" >&3
}

# whole TYPE LEAST_WIDTH GREATEST_WIDTH HEIGHT_IN_PERCENT_OF_WIDTH
whole() {
  draw "$2" "$3" && w=$r
  draw $(($4 * 3 / 4)) $(($4 * 5 / 4)) && h=$((w * r / 100))
  draw 10 $((630 - w)) && x=$r
  draw 10 $((470 - h)) && y=$r
  box "$1" "$x" "$y" $((x + w)) $((y + h))
  owner=$id
}

# part TYPE LEFT TOP RIGHT BOTTOM, in per cent of the last whole, give or take 5
part() {
  local edge edges=()
  for edge in "${@:2}"; do draw $((edge - 5)) $((edge + 5)) && edges+=("$r"); done
  box "$1" $((x + w * edges[0] / 100)) $((y + h * edges[1] / 100)) $((x + w * edges[2] / 100)) $((y + h * edges[3] / 100))
  echo "$id,$owner" >&4
}

exec 3> boxes.csv 4> part_of.csv
echo "id,image,split,label,x0,y0,x1,y1,width,height$(printf ',score_%s' "${types[@]}")" >&3
echo part,whole >&4
for image in {1..100}; do
  if ((image % 4)); then split=train; else split='test'; fi
  draw 2 5
  for ((left = r; left > 0; --left)); do
    draw 1 3
    case $r in
      1) whole Bottle 25 80 280 && part Cap 30 0 70 18 && part Body 0 25 100 100 ;;
      2) whole Monitor 120 380 80 && part Screen 8 8 92 80 ;;
      3) whole PottedPlant 70 240 140 && part Plant 0 0 100 65 && part Pot 25 62 75 100 ;;
    esac
  done
done
