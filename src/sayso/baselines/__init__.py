"""The systems that Kim et al. 2021 test, as stages that can stand in for ours."""
