from abut._kernel.store.body_store cimport LAST_TREE, BodyStore
from abut._kernel.tree.wide_node cimport Bvh
from abut._kernel.world.pair_rule cimport LayerSets

cdef struct LayerSummary:
    BodyStore* store
    LayerSets* of_trees[LAST_TREE]  # for each tree, an entry for each node, at the node's place in the tree's block


cdef inline Py_ssize_t node_number(Bvh* tree, int level, int node) noexcept nogil:
    return tree.levels[level] - tree.levels[0] + node

cdef inline LayerSets* layers_of_node(LayerSummary* summary, Bvh* tree, int level, int node) noexcept nogil:
    return summary.of_trees[tree - &summary.store.trees[0]] + node_number(tree, level, node)
