package syntax

/*
#include <stdbool.h>
#include <stdint.h>

// The binding links tree-sitter but does not share its header, so this repeats the little that is needed of api.h.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct TSTreeCursor TSTreeCursor;
extern void ts_set_allocator(void *, void *, void *, void *);
extern TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
extern uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
extern bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
extern bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
extern bool ts_tree_cursor_goto_parent(TSTreeCursor *);
extern bool ts_node_is_named(TSNode), ts_node_has_error(TSNode);
extern uint16_t ts_node_symbol(TSNode);
extern uint32_t ts_node_start_byte(TSNode), ts_node_end_byte(TSNode);

typedef struct { uint32_t start, end, size; uint16_t symbol, field; bool broken; } flat_node;

// flatten writes the named nodes at and below the cursor, parents first. It returns their number,
// or -1 if they nest deeper than depth.
static int flatten(TSTreeCursor *cursor, flat_node *out, int depth) {
	TSNode node = ts_tree_cursor_current_node(cursor);
	if (!ts_node_is_named(node)) return 0;
	if (depth == 0) return -1;
	uint16_t field = ts_tree_cursor_current_field_id(cursor);
	int size = 1;
	if (ts_tree_cursor_goto_first_child(cursor)) {
		do {
			int below = flatten(cursor, out + size, depth - 1);
			if (below < 0) return -1;
			size += below;
		} while (ts_tree_cursor_goto_next_sibling(cursor));
		ts_tree_cursor_goto_parent(cursor);
	}
	*out = (flat_node){
		ts_node_start_byte(node), ts_node_end_byte(node), size, ts_node_symbol(node), field, ts_node_has_error(node),
	};
	return size;
}
*/
import "C"

import (
	"iter"
	"math"
	"slices"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// useSystemAllocator undoes the binding's set-up, which sends every malloc from C through Go and back to C.
var useSystemAllocator = sync.OnceFunc(func() { C.ts_set_allocator(nil, nil, nil, nil) })

// flatTree is a syntax tree copied into Go in one call. Through the binding, each node costs six calls into C.
type flatTree struct {
	*grammar
	file  *File
	nodes flatNodes
	// offset is where in the file the parsed part starts.
	offset int
	// outlined holds the node of the outline that was made of a node of the tree.
	outlined map[int]*Node
}

// flatNodes are the named nodes of a tree, parents first.
type flatNodes []C.flat_node

func flatten(tree *sitter.Tree) (flatNodes, error) {
	cursor := tree.Walk()
	defer cursor.Close()
	nodes := make(flatNodes, tree.RootNode().DescendantCount())
	// The binding's cursor is a struct that holds only the C one.
	count := C.flatten((*C.TSTreeCursor)(unsafe.Pointer(cursor)), &nodes[0], MaxDepth)
	if count < 0 {
		return nil, ErrTooDeep
	}
	return slices.Clone(nodes[:count]), nil
}

// element is a named node of the syntax tree.
type element struct {
	Span
	tree  *flatTree
	index int
	role  role
	field string
}

func (t *flatTree) element(index int) element {
	node := &t.nodes[index]
	span := Span{t.offset + int(node.start), t.offset + int(node.end)}
	return element{span, t, index, t.roles[uint16(node.symbol)], t.fields[node.field]}
}

func (e element) isError() bool { return e.tree.nodes[e.index].symbol == math.MaxUint16 }

func (e element) holdsError() bool { return bool(e.tree.nodes[e.index].broken) }

// children yields the elements just below one, without comments and the like.
func (e element) children() iter.Seq[element] {
	return func(yield func(element) bool) {
		nodes := e.tree.nodes
		for i := e.index + 1; i < e.index+int(nodes[e.index].size); i += int(nodes[i].size) {
			if child := e.tree.element(i); child.role != roleIgnored && !yield(child) {
				return
			}
		}
	}
}
