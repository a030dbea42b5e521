// The entry point of `topicle app`, which asks the engine, and so can also edit and run again.
import { addAdding } from "./app/adding";
import { addChoosing } from "./app/choosing";
import { addDuplicates } from "./app/duplicates";
import { addExport } from "./app/export";
import { addReruns, rerunCard } from "./app/rerun";
import { showStart } from "./app/start";
import { addTopicEdits } from "./app/topics";
import { addSteering } from "./steering/view";

addSteering(rerunCard);
addReruns();
addTopicEdits();
addChoosing();
addAdding();
addDuplicates();
addExport();
showStart();
