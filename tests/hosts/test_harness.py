def test_the_scripted_model_can_use_a_skill(agent):
    agent.add_skill("pdf-forms", "Fill in PDF forms.")
    first, second = agent.ask("hello", agent.skill_call("pdf-forms")).texts
    assert "Steps of pdf-forms." not in first
    assert "Steps of pdf-forms." in second
