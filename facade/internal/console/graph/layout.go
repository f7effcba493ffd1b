package graph

import (
	"cmp"
	"math"
	"slices"
)

// The measures of a drawing, in pixels.
const (
	BoxWidth  = 200
	BoxHeight = 66
	columnGap = 40
	rowGap    = 16
	// minLooseColumns is the least number of the boxes without an edge that stand side by side.
	minLooseColumns = 5
)

// Point is a place in a drawing.
type Point struct{ X, Y int }

// Line is an edge as it is drawn. Its points come in pairs: the ends of each stretch
// between two columns. From one pair to the next it runs straight, clear of every box.
type Line struct {
	Edge
	Points []Point
}

// Direction says which way the edges run.
type Direction int

// The directions. A layer is called a column in either.
const (
	Rightward Direction = iota
	Downward
)

// Place turns a distance along the edges and one across them into a point. Applied to a point's X and Y,
// it gives those distances back.
func (d Direction) Place(along, across int) Point {
	if d == Downward {
		return Point{across, along}
	}
	return Point{along, across}
}

// Drawing places a folded graph, with each box after those that it needs.
type Drawing struct {
	Direction     Direction
	Width, Height int
	Corners       []Point // the top left of each box
	// Lines leaves out the edges that others imply, and one edge of each cycle.
	Lines []Line
}

// cell is a box in a column, or the place where one box's lines cross it.
type cell struct {
	column      int
	height, y   float64 // y is its middle
	left, right []*cell
}

// Draw lays out a graph in layers.
func Draw(f Folded, direction Direction) Drawing {
	size := direction.Place(BoxWidth, BoxHeight) // X is along the edges
	order, edges := simplify(len(f.Boxes), f.Edges)
	boxes := placeInColumns(order, edges, size.Y)
	var columns [][]*cell
	add := func(c *cell) *cell {
		for len(columns) <= c.column {
			columns = append(columns, nil)
		}
		columns[c.column] = append(columns[c.column], c)
		return c
	}
	for _, c := range boxes {
		if c != nil {
			add(c)
		}
	}
	crossings := map[[2]int]*cell{}
	routes := make([][]*cell, len(edges))
	for i, e := range edges {
		route := []*cell{boxes[e.From]}
		for column := boxes[e.From].column + 1; column < boxes[e.To].column; column++ {
			key := [2]int{e.From, column}
			if crossings[key] == nil {
				crossings[key] = add(&cell{column: column})
			}
			route = append(route, crossings[key])
		}
		routes[i] = append(route, boxes[e.To])
		for j, from := range route {
			if to := routes[i][j+1]; !slices.Contains(from.right, to) {
				from.right, to.left = append(from.right, to), append(to.left, from)
			}
		}
	}

	arrange(columns)
	d := Drawing{Direction: direction, Corners: make([]Point, len(boxes))}
	start := func(c *cell) int { return c.column * (size.X + columnGap) }
	for i, route := range routes {
		line := Line{Edge: edges[i]}
		for j, to := range route[1:] {
			line.Points = append(line.Points, direction.Place(start(to)-columnGap, int(route[j].y)), direction.Place(start(to), int(to.y)))
			d.cover(line.Points[len(line.Points)-1], 0, 0)
		}
		d.Lines = append(d.Lines, line)
	}
	var loose []int
	for i, c := range boxes {
		if c == nil {
			loose = append(loose, i)
			continue
		}
		d.Corners[i] = direction.Place(start(c), int(c.y)-size.Y/2)
		d.cover(d.Corners[i], BoxWidth, BoxHeight)
	}
	top := d.Height + min(d.Height, columnGap)
	step := BoxWidth + direction.Place(columnGap, rowGap).X
	looseColumns := max(minLooseColumns, d.Width/step, int(math.Sqrt(float64(len(loose)))))
	for n, i := range loose {
		d.Corners[i] = Point{n % looseColumns * step, top + n/looseColumns*(BoxHeight+rowGap)}
		d.cover(d.Corners[i], BoxWidth, BoxHeight)
	}
	return d
}

func (d *Drawing) cover(corner Point, width, height int) {
	d.Width, d.Height = max(d.Width, corner.X+width), max(d.Height, corner.Y+height)
}

// simplify returns the boxes with each after all that it needs, and the edges that are to be drawn.
func simplify(n int, edges []Edge) (order []int, kept []Edge) {
	needs := make([][]int, n)
	for _, e := range edges {
		needs[e.To] = append(needs[e.To], e.From)
	}
	entered := make([]bool, n)
	below := make([]map[int]bool, n) // all that a box needs, at any depth; nil until it is done
	var visit func(box int)
	visit = func(box int) {
		if entered[box] {
			return
		}
		entered[box] = true
		all := map[int]bool{}
		for _, need := range needs[box] {
			visit(need)
			for deeper := range below[need] {
				all[deeper] = true
			}
		}
		for _, need := range needs[box] {
			if closesCycle := below[need] == nil; !closesCycle && !all[need] {
				all[need], kept = true, append(kept, Edge{need, box})
			}
		}
		below[box], order = all, append(order, box)
	}
	for box := range n {
		visit(box)
	}
	return order, kept
}

// placeInColumns returns a cell for each box that has an edge. The edges come in the order of their ends.
func placeInColumns(order []int, edges []Edge, height int) []*cell {
	boxes := make([]*cell, len(order))
	needy := map[int]bool{}
	for _, e := range edges {
		for _, box := range []int{e.From, e.To} {
			boxes[box] = cmp.Or(boxes[box], &cell{height: float64(height)})
		}
		boxes[e.To].column, needy[e.To] = max(boxes[e.To].column, boxes[e.From].column+1), true
	}
	// What needs nothing moves up to the first box that needs it.
	nearest := map[int]int{}
	for _, e := range edges {
		if !needy[e.From] {
			nearest[e.From] = min(cmp.Or(nearest[e.From], math.MaxInt), boxes[e.To].column)
		}
	}
	for box, column := range nearest {
		boxes[box].column = column - 1
	}
	return boxes
}

// arrange passes over the columns several times, in alternating directions, and moves each cell towards
// its neighbours in the previous column. It leaves the topmost cell at zero.
func arrange(columns [][]*cell) {
	const sweeps = 7
	for _, column := range columns {
		separate(column)
	}
	for sweep := range sweeps {
		for i := range columns {
			column, neighbours := columns[i], func(c *cell) []*cell { return c.left }
			if sweep%2 == 1 {
				column, neighbours = columns[len(columns)-1-i], func(c *cell) []*cell { return c.right }
			}
			for _, c := range column {
				if near := neighbours(c); len(near) > 0 {
					c.y = 0
					for _, other := range near {
						c.y += other.y / float64(len(near))
					}
				}
			}
			slices.SortStableFunc(column, func(a, b *cell) int { return cmp.Compare(a.y, b.y) })
			separate(column)
		}
	}
	all := slices.Concat(columns...)
	top := math.Inf(1)
	for _, c := range all {
		top = min(top, c.y-c.height/2)
	}
	for _, c := range all {
		c.y = math.Round(c.y - top)
	}
}

// separate moves the cells of a column as little as it can until none overlap: those
// that collide become one run, which settles at the mean of where its cells want to be.
func separate(column []*cell) {
	type run struct {
		sum   float64
		cells int
	}
	mean := func(r run) float64 { return r.sum / float64(r.cells) }
	var runs []run
	offsets := make([]float64, len(column))
	for i, c := range column {
		if i > 0 {
			offsets[i] = offsets[i-1] + (column[i-1].height+c.height)/2 + rowGap
		}
		r := run{c.y - offsets[i], 1}
		for len(runs) > 0 && mean(runs[len(runs)-1]) > mean(r) {
			last := runs[len(runs)-1]
			runs, r = runs[:len(runs)-1], run{last.sum + r.sum, last.cells + r.cells}
		}
		runs = append(runs, r)
	}
	i := 0
	for _, r := range runs {
		for range r.cells {
			column[i].y = mean(r) + offsets[i]
			i++
		}
	}
}
