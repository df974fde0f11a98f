pare_tool(pare-plant-rule PlantRule.cpp LINK PareConstraintAnalysis PareProofs)
