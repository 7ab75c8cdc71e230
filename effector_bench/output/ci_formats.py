from effector_bench.output.badges import tier_a_badge

badge = tier_a_badge
