// Model-written, and not reviewed by clinicians.

/** The endings that naming bodies give to families of drugs. They find most names that the list lacks. */
export const DRUG_STEM: RegExp =
  /^[a-z]{2,}(?:[xzum]imab|umab|omab|[ti]nib|ciclib|parib|zomib|(?<!^a)pril|sartan|[oa]lol|dipine|(?<=va)statin|prazole|tidine|[cn]azole|idazole|bendazole|cillin|[mr]ycin|micin|cycline|floxacin|penem|[aieou]vir|vudine|fungin|gliptin|gliflozin|glitazone|glutide|parin|xaban|gatran|grelor|grel|semide|thiazide|azepam|azolam|barbital|oxetine|triptyline|ipramine|[tl]apine|zapine|peridone|peridol|triptan|setron|caine|curonium|flurane|profen|fenac|coxib|oxicam|codone|morphone|fentanil|asone|olone(?<!quinolone)|sonide|terol(?<!s?sterol)|tropium|lukast|dronate|platin|taxel|rubicin|tecan|citabine|rozole|lutamide|afil|[au]zosin|steride|prost|gestrel|olimus|racetam|stigmine|giline|capone|tadine|izine|azine|fibrate)$|^(?:cef|ceph)[a-z]+(?:in|ine|ime|one|ir|or|il|en)$/;

/** Common drugs. Names joined by `=` are one drug: the generic first, then other names and brands. */
export const DRUG_NAMES: string = `acarbose acetaminophen=paracetamol=tylenol=panadol=apap acetazolamide=diamox
acetylcysteine acyclovir=aciclovir=zovirax adalimumab=humira adenosine albuterol=salbutamol=ventolin=proair=proventil
alendronate=fosamax=alendronic allopurinol=zyloprim alprazolam=xanax alteplase=tpa amantadine amikacin amiloride aminophylline
amiodarone=cordarone amisulpride amitriptyline=elavil amlodipine=norvasc amoxicillin=amoxycillin=amoxil=augmentin
amphetamine=adderall amphotericin anakinra anastrozole=arimidex apixaban=eliquis apomorphine aprepitant aripiprazole=abilify
artemether artemisinin artesunate aspirin=asa=ecotrin atenolol=tenormin atomoxetine=strattera atorvastatin=lipitor atropine
azathioprine=imuran azelastine azithromycin=zithromax aztreonam bacitracin baclofen benazepril=lotensin benzonatate=tessalon
benztropine=cogentin betahistine bevacizumab=avastin bisacodyl=dulcolax bivalirudin bosentan botulinum=botox brimonidine
bromocriptine budesonide=pulmicort=symbicort bumetanide=bumex buprenorphine=suboxone=subutex bupropion=wellbutrin=zyban
buspirone=buspar busulfan cabergoline calcitonin calcitriol cannabidiol capsaicin carbamazepine=tegretol carbidopa
carbimazole carisoprodol carvedilol=coreg cefazolin=ancef ceftriaxone=rocephin celecoxib=celebrex
cephalexin=cefalexin=keflex cetirizine=zyrtec chlorambucil chloramphenicol chlordiazepoxide=librium chlorhexidine
chloroquine chlorpheniramine chlorthalidone cholestyramine cilostazol cinacalcet ciprofloxacin=cipro citalopram=celexa
clarithromycin=biaxin clindamycin=cleocin clobazam clobetasol clomiphene=clomid clonazepam=klonopin clonidine=catapres
clopidogrel=plavix clozapine=clozaril codeine colchicine colistin cyclobenzaprine=flexeril cyclophosphamide=cytoxan
cyclosporine=ciclosporin=cyclosporin cytarabine dabigatran=pradaxa danazol dantrolene dapagliflozin=farxiga dapsone
darbepoetin deferasirox deferiprone deferoxamine denosumab=prolia desmopressin=ddavp dexamethasone=decadron
dexmedetomidine=precedex dextromethorphan diazepam=valium diclofenac=voltaren dicyclomine=bentyl digoxin=lanoxin
diltiazem=cardizem dimenhydrinate diphenhydramine=benadryl dipyridamole disulfiram dobutamine docusate=colace dofetilide
donepezil=aricept dorzolamide doxepin doxorubicin=adriamycin doxycycline dronedarone dulaglutide=trulicity
duloxetine=cymbalta edaravone efavirenz empagliflozin=jardiance enalapril=vasotec enoxaparin=lovenox=clexane ephedrine
epinephrine=adrenaline=epipen eplerenone epoetin=epogen=procrit ergotamine escitalopram=lexapro esketamine
esomeprazole=nexium estradiol eszopiclone=lunesta etanercept=enbrel ethambutol ethosuximide etomidate etoposide exemestane
exenatide ezetimibe=zetia famotidine=pepcid febuxostat fenofibrate=tricor fentanyl=duragesic fexofenadine=allegra
filgrastim=neupogen finasteride=proscar=propecia fingolimod flecainide fluconazole=diflucan fludarabine fludrocortisone
flumazenil fluorouracil fluoxetine=prozac fluticasone=flonase=flovent=advair fluvoxamine fondaparinux fulvestrant
furosemide=frusemide=lasix gabapentin=neurontin galantamine gemfibrozil=lopid glargine=lantus=basaglar glatiramer
gliclazide glimepiride=amaryl glipizide=glucotrol glucosamine glyburide=glibenclamide glycopyrrolate goserelin griseofulvin
guaifenesin=mucinex guanfacine haloperidol=haldol heparin hydralazine hydrochlorothiazide=hctz
hydrocodone=vicodin=norco=lortab hydrocortisone hydromorphone=dilaudid hydroxychloroquine=plaquenil
hydroxyurea=hydroxycarbamide hydroxyzine=atarax=vistaril hyoscine=scopolamine ibuprofen=advil=motrin=nurofen ifosfamide
imatinib=gleevec imiquimod indapamide indomethacin=indometacin=indocin infliximab=remicade insulin ipratropium=atrovent
irbesartan=avapro isoniazid isosorbide=imdur isotretinoin=accutane ivabradine ivermectin ketamine ketorolac=toradol
lacosamide lactulose lamotrigine=lamictal lansoprazole=prevacid latanoprost=xalatan leflunomide lenalidomide
leucovorin leuprolide=lupron levetiracetam=keppra levodopa=sinemet levofloxacin=levaquin
levothyroxine=synthroid=levoxyl lidocaine=lignocaine=xylocaine linezolid=zyvox liothyronine liraglutide=victoza
lisinopril=zestril=prinivil lispro=humalog aspart=novolog detemir=levemir lithium loperamide=imodium loratadine=claritin
lorazepam=ativan losartan=cozaar lurasidone mannitol meclizine=antivert medroxyprogesterone=provera mefloquine megestrol
melatonin meloxicam=mobic melphalan memantine=namenda meperidine=pethidine=demerol mercaptopurine mesalamine=mesalazine
metformin=glucophage methadone methimazole=tapazole methocarbamol=robaxin methotrexate methyldopa
methylphenidate=ritalin=concerta methylprednisolone=medrol=solumedrol metoclopramide=reglan metolazone
metoprolol=lopressor=toprol metronidazole=flagyl mexiletine midazolam midodrine mifepristone milnacipran milrinone
minoxidil=rogaine mirabegron mirtazapine=remeron misoprostol modafinil=provigil montelukast=singulair morphine mupirocin
mycophenolate=cellcept nalbuphine naloxone=narcan naltrexone naproxen=aleve=naprosyn niacin nicorandil nifedipine=procardia
nirmatrelvir=paxlovid nitrofurantoin=macrobid nitroglycerin=nitroglycerine=gtn nitroprusside nivolumab=opdivo
norepinephrine=noradrenaline=levophed nortriptyline=pamelor nystatin octreotide olanzapine=zyprexa olmesartan=benicar
omeprazole=prilosec ondansetron=zofran orlistat oseltamivir=tamiflu oxcarbazepine=trileptal oxybutynin=ditropan
oxycodone=oxycontin=percocet oxymetazoline oxytocin=pitocin pantoprazole=protonix paroxetine=paxil patiromer
pembrolizumab=keytruda pemetrexed penicillamine penicillin pentoxifylline permethrin phenelzine phenobarbital=phenobarbitone
phentermine phenylephrine phenytoin=dilantin pilocarpine pioglitazone=actos piperacillin=zosyn pramipexole=mirapex
pravastatin=pravachol praziquantel prazosin prednisolone prednisone pregabalin=lyrica primaquine primidone probenecid
procainamide prochlorperazine=compazine promethazine=phenergan propafenone propofol=diprivan propranolol=inderal
propylthiouracil protamine pseudoephedrine=sudafed pyrazinamide pyrimethamine quetiapine=seroquel quinidine quinine
raloxifene=evista ramipril=altace ranitidine=zantac remdesivir=veklury repaglinide ribavirin rifampin=rifampicin rifaximin
riluzole risperidone=risperdal rituximab=rituxan rivaroxaban=xarelto ropinirole=requip rosuvastatin=crestor sacubitril=entresto
semaglutide=ozempic=wegovy senna=senokot sertraline=zoloft sevelamer sildenafil=viagra simethicone simvastatin=zocor
sitagliptin=januvia solifenacin sotalol spironolactone=aldactone streptokinase succinylcholine sucralfate=carafate
sulfamethoxazole=bactrim=septra=cotrimoxazole sulfasalazine sumatriptan=imitrex tacrolimus=prograf tadalafil=cialis tamoxifen
tamsulosin=flomax tapentadol temazepam=restoril temozolomide terbinafine=lamisil terbutaline teriparatide tetrabenazine
thalidomide theophylline ticagrelor=brilinta tiotropium=spiriva tirzepatide=mounjaro tizanidine=zanaflex tocilizumab=actemra
tolterodine=detrol tolvaptan topiramate=topamax torsemide tramadol=ultram tranexamic trastuzumab=herceptin trazodone
tretinoin triamcinolone=kenalog triamterene trihexyphenidyl trimethoprim ursodiol valacyclovir=valaciclovir=valtrex
valproate=valproic=divalproex=depakote valsartan=diovan vancomycin varenicline=chantix vasopressin venlafaxine=effexor
verapamil vigabatrin vinblastine vincristine vinorelbine warfarin=coumadin=jantoven ziprasidone=geodon zoledronate=zoledronic
zolpidem=ambien zonisamide zopiclone`;
